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
//! case histogram
//! modes default
//! options -DHISTOGRAM
//! run exchange --global 64 --local 64 int[64]:0x0100,0x0302 int[64]
//! expect out[59] 0, 32, 32, 32, 32
//! lacks OpControlBarrier.*_(784|776|328)$
//! case later-turn
//! options -DLATER_TURN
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
#elif defined HISTOGRAM
    tile[id] = 0;
    __syncthreads();
    int word = in[id];
    for (int shift = 0; shift < 16; shift += 8)
        atomicAdd(&tile[word >> shift & 63], 1);
    __syncthreads();
    out[id] = tile[63 - id];
#elif defined LATER_TURN
    int value = in[63 - id];
    for (int turn = 0; turn <= gridDim.x; turn++) {
        if (turn)
            tile[id] = value;
        __syncthreads();
    }
    out[id] = tile[id];
#else
    tile[id] = id < 2 ? in[id] + 1 : 0;
    __syncthreads();
    out[id] = tile[63 - id];
#endif
}
