// What execution cannot show: lavapipe has no subgroups of 32, and a uniform loop needs no vote.
//! case native
//! targets vulkan1.1,warps=native opencl3.0,warps=native
//! has OpGroupNonUniformShuffle
//! has BuiltIn SubgroupId
//! case emulated
//! targets vulkan1.3+all opencl3.0+all
//! lacks GroupNonUniform
//! lacks Atomic
//! case library
//! options -create-library -DEXPORTED
//! targets opencl
//! error warp.h:\d+:.*uses warps must be called directly from a kernel
//! case scan
//! options -cl-std=CL3.0 -DSCAN
//! targets opencl vulkan1.1
//! error warp-forms.cl:27:.*GroupUMax cannot be used in a kernel with warp functions
#include "warp.h"

kernel void sums(global uint *out, uint rounds)
{
    for (uint round = 0; round < rounds; round++)
        out[thread()] = warp_sum(out[thread()]);
#ifdef SCAN
    if (out[0] == thread())
        return;
    out[0] = work_group_scan_inclusive_max(warp_sum(1));
#endif
}

#ifdef EXPORTED
uint exported(uint value)
{
    return warp_sum(value);
}
#endif
