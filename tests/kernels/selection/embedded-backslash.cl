// A header's last character may be a backslash.
//! options --embed-source
//! bundle opencl3.0
//! selects pocl3 1
//! run k int[2]
//! expect p 5, 12
#include "ends-in-backslash.h"

kernel void k(global int *p)
{
    p[0] = WIDTH;
    p[1] = __LINE__;
}
