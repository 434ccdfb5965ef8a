// Lanes of one mask in calls that kiln cannot join are an error.
//! targets opencl vulkan1.1
//! case loops
//! options -DCASE=1
//! error warp-apart.cu:(24|27):.*lanes of the mask 0xffffffff .* cannot make them meet
//! case one-after-another
//! options -DCASE=2
//! error warp-apart.cu:(30|33):.*cannot make them meet
//! case uneven
//! options -DCASE=3
//! error warp-apart.cu:(37|39):.*cannot make them meet
//! case whole-warps
//! run apart --global 64 --local 64  int[64]  2
//! expect out[0] 1, 1
//! expect out[32] 33, 32

__global__ void apart(int *out, int turns)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x, value = id;
#if CASE == 1
    // The turns are not known, so the loops stay.
    if (id % 2)
        for (int i = 0; i < turns; i++)
            value += __shfl_xor_sync(~0u, value, 1);
    else
        for (int i = 0; i < turns; i++)
            value -= __shfl_xor_sync(~0u, value, 1);
#elif CASE == 2
    if (threadIdx.x < 16)
        value = __shfl_xor_sync(~0u, value, 16);
    out[id] = value;
    if (threadIdx.x >= 16)
        value = __shfl_xor_sync(~0u, value, 16);
#elif CASE == 3
    if (threadIdx.x & 1) {
        value = __shfl_xor_sync(0xaaaaaaaa, value, 2);
        value = __shfl_xor_sync(~0u, value, 1);
    } else {
        value = __shfl_xor_sync(~0u, value, 1);
    }
#else
    if (threadIdx.x < 32)
        for (int i = 0; i < turns; i++)
            value = __shfl_sync(~0u, value, 1);
    else
        value = __shfl_xor_sync(~0u, value, 1);
#endif
    out[id] = value;
}
