// A warp is 32 threads in the order of their linear ids, in blocks of any size and shape. Each thread checks its own
// results against arithmetic, and writes 1 if they agree.
//! case emulated
//! targets opencl opencl1.2 vulkan
//! run check --global 128 --local 64  uint[128]
//! expect out 1
//! run check --global 80 --local 40  uint[80]
//! expect out 1
//! run check --global 16,16 --local 16,8  uint[256]
//! expect out 1
//! run check --global 5,3,6 --local 5,3,3  uint[90]
//! expect out 1
//! case largest
//! targets opencl vulkan1.1
//! modes default
//! run check --global 1024 --local 1024  uint[1024]
//! expect out 1
//! case native
//! targets opencl3.0,warps=native
//! unfit pocl
//! run check --global 128 --local 64  uint[128]
//! expect out 1
//! run check --global 80 --local 40  uint[80]
//! expect out 1
//! run check --global 16,16 --local 16,8  uint[256]
//! expect out 1
//! run check --global 64,4,2 --local 32,2,2  uint[512]
//! expect out 1
//! run check --global 5,3,6 --local 5,3,3  uint[90]
//! expect out 1
#include "warp.h"

kernel void check(global uint *out)
{
    uint first = thread() - lane(), group = get_group_id(0) + 10 * get_group_id(1) + 100 * get_group_id(2);
    uint lanes = min(32u, (uint)(get_local_size(0) * get_local_size(1) * get_local_size(2)) - first);
    uint mask = FULL >> (32 - lanes), source = (lane() * 7 + 3) % lanes;
    bool right = __kiln_warp_shuffle(mask, thread() * 1000 + group, source) == (first + source) * 1000 + group;
    right &= __kiln_warp_ballot(mask, lane() % 4 == first / 32 % 4) == (0x11111111u << first / 32 % 4 & mask);
    right &= __kiln_warp_active_mask() == mask;
    out[(get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0)] = right;
}
