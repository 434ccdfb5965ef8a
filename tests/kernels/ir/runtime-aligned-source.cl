//! options -cl-kernel-arg-info
//! case on
//! targets opencl3.0+SPV_INTEL_runtime_aligned
//! has OpDecorate %out FuncParamAttr RuntimeAligned
//! lacks OpDecorate %in FuncParamAttr RuntimeAligned
//! case permitted-but-unused
//! targets opencl3.0+SPV_INTEL_runtime_aligned
//! options -DPLAIN
//! lacks RuntimeAligned|runtime_aligned
//! case off
//! lacks RuntimeAligned|runtime_aligned
//! run copy uint[1] uint[]:9
//! expect out 9
#ifdef PLAIN
#define ALIGNED
#else
#define ALIGNED __attribute__((annotate("runtime_aligned")))
#endif

kernel void copy(ALIGNED global uint *out, global const uint *in)
{
    *out = *in;
}
