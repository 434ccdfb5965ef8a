// kiln proves that these threads only meet at the same call, so there is no general form, which counts leading zeros.
//! targets opencl3.0+all opencl3.0+all,warps=native
//! case ordinary
//! lacks clz
//! case apart
//! options -DAPART
//! has clz
#include <cooperative_groups.h>

__device__ float warp_sum(float value)
{
    for (int distance = 16; distance; distance /= 2)
        value += __shfl_xor_sync(~0u, value, distance);
    return value;
}

__global__ void returns(float *out, int count)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= count)
        return;
    float sum = 0;
    for (int turn = 0; turn < count; turn++)
        sum += warp_sum(out[turn]);
    out[id] = warp_sum(sum);
}

__global__ void first_warp(float *out)
{
    float value = out[threadIdx.x];
    if (threadIdx.x < 32)
        value = warp_sum(value);
#ifdef APART
    else if (value > 0)
        value = warp_sum(-value);
#endif
    __syncthreads();
    out[threadIdx.x] = warp_sum(value);
}

__global__ void ballots(float *out, int count)
{
    float value = out[threadIdx.x];
    unsigned mask = __ballot_sync(~0u, value > 0);
    if (value > 0)
        value += __shfl_sync(mask, value, count);
    else
        value -= __shfl_sync(~mask, value, count + 1);
    mask = ~0u;
    for (int i = threadIdx.x; mask = __ballot_sync(mask, i < count), i < count; i += blockDim.x)
        value += __shfl_sync(mask, out[i], 0);
    while (value < count)
        value += __shfl_xor(value, 1);
    out[threadIdx.x] = warp_sum(value);
}

__global__ void tiles(float *out, const int *counts)
{
    auto tile = cooperative_groups::tiled_partition<8>(cooperative_groups::this_thread_block());
    float sum = 0;
    for (int i = 0; i < counts[tile.meta_group_rank()]; i++)
        sum += tile.shfl_xor(out[i], 1);
    out[threadIdx.x] = tile.shfl(sum, 0);
}
