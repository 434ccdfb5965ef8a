// The branch that loop-guards puts around the first loop leaves the sum undefined on a path that is never taken.
// The sum then lives across the barriers that stand for the shuffles.
//! targets opencl3.0+all,warps=emulated
//! run row_sums --global 64,2 --local 32,2  float[4]  float[256]:step(0,1)  64
//! expect out 2016, 6112, 10208, 14304
#include <assert.h>

__global__ void row_sums(float *out, const float *in, int columns)
{
    assert(blockDim.x == warpSize);
    int row = blockIdx.x * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int i = threadIdx.x; i < columns; i += warpSize)
        sum += in[row * columns + i];
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_xor_sync(~0u, sum, distance);
    if (threadIdx.x == 0)
        out[row] = sum;
}
