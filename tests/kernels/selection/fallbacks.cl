// What +auto adds for lesser devices computes what the first variant does. Each target is one of its fallbacks.
//! run mix_all --global 2  char[]:-100,7  long[]:-9000000000,5  float[]:1.5,-2
//! expect c -33, 2
//! expect l -3000000000, 1
//! expect f 0.75, -1
//! case default
//! bundle
//! case without-doubles
//! targets vulkan1.1+all-shaderFloat64 opencl1.2+all-cl_khr_fp64
//! case without-anything
//! targets vulkan1.1+all-shaderFloat64-shaderInt64-shaderInt8-storageBuffer8BitAccess-shaderRoundingModeRTEFloat32-shaderSignedZeroInfNanPreserveFloat32
kernel void mix_all(global char *c, global long *l, global float *f)
{
    size_t i = get_global_id(0);
    c[i] /= 3;
    l[i] /= 3;
    barrier(CLK_GLOBAL_MEM_FENCE);
    f[i] *= 0.5;
}
