// A trap ends its thread, however deep the call, and later barriers do not wait for it.
//! run deep --global 4 --local 4  int[4]:7  2
//! expect out 102, 202, 1, 402
//! run bare --global 4 --local 4  int[4]:7
//! expect out 1, 7, 1, 1
//! run asserted --global 2 --local 2  int[2]:7
//! prints traps.cu:42: block [0,0,0], thread [1,0,0]: assertion `index < 1` failed
//! expect out 0, 7
#include <assert.h>

__attribute__((noinline)) __device__ int check(int value, int bad)
{
    if (value == bad)
        __trap();
    return value + 1;
}

__attribute__((noinline)) __device__ int twice(int value, int bad)
{
    return check(value, bad) + check(value, 9);
}

__global__ void deep(int *out, int bad)
{
    out[threadIdx.x] = 1;
    int value = twice(threadIdx.x, bad);
    __syncthreads();
    out[threadIdx.x] = 50 * value + 2;
}

__global__ void bare(int *out)
{
    if (threadIdx.x == 1)
        __builtin_trap();
    out[threadIdx.x] = 1;
}

// Its caller must not go on to use the index.
__device__ unsigned checked(unsigned index)
{
    // Only the first thread passes.
    assert(index < 1);
    return index;
}

__global__ void asserted(int *out)
{
    out[threadIdx.x] = checked(threadIdx.x);
}
