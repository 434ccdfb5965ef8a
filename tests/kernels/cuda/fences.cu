// A barrier orders global memory unless all that came before it went into shared memory.
//! targets opencl vulkan1.1
//! case tile
//! modes default
//! run exchange --global 64 --local 64 int[]:1,2 int[64]
//! expect out[0] 0, 0, 0, 0
//! expect out[62] 3, 2
//! lacks OpControlBarrier.*_(784|776|328)$
//! case written
//! options -DWRITTEN
//! run exchange --global 64 --local 64 int[64]:1,2 int[64]
//! expect out 3, 2
//! has OpControlBarrier.*_(784|776|328)$
//! case read
//! options -DREAD
//! run exchange --global 64 --local 64 int[64]:1,2 alias(0)
//! expect out 2, 1
//! has OpControlBarrier.*_(784|776|328)$
__global__ void exchange(int *in, int *out)
{
    __shared__ int tile[64];
    int id = threadIdx.x;
#if defined WRITTEN
    in[id]++;
    __syncthreads();
    out[id] = in[63 - id];
#elif defined READ
    int value = in[63 - id];
    __syncthreads();
    out[id] = value;
#else
    tile[id] = id < 2 ? in[id] + 1 : 0;
    __syncthreads();
    out[id] = tile[63 - id];
#endif
}
