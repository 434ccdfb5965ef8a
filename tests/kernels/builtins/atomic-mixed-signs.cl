// opencl-c.h has overloads whose operand differs in sign from the object, which decides.
//! options -cl-std=CL3.0
//! targets opencl vulkan1.3+all
//! run least ulong[]:5 long[]:5 -1
//! expect without 5
//! expect with -1
#include <opencl-c.h>

kernel void least(global atomic_ulong *without, global atomic_long *with, long x)
{
    atomic_fetch_min(without, x);
    atomic_fetch_min(with, (ulong)x);
}
