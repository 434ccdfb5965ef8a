// Built-in variables, static and dynamic shared memory, and barriers.
//! run indices --global 4,2,2 --local 2,1,2  uint[16]
//! expect out 2210000,2210001,2210010,2210011, 2211000,2211001,2211010,2211011,
//!   2210100,2210101,2210110,2210111, 2211100,2211101,2211110,2211111
//! run reverse --global 8 --local 4  int[]:1,2,3,4,5,6,7,8
//! expect data 4,3,2,1,8,7,6,5
//! run two_arrays --global 4 --local 4  float[4]  local:32
//! expect out 3.5, 2.5, 1.5, 0.5
__global__ void indices(unsigned *out)
{
    uint3 thread = threadIdx;
    dim3 grid = gridDim;
    unsigned x = blockIdx.x * blockDim.x + thread.x;
    out[x + 4 * blockIdx.y + 8 * thread.z] = thread.x + 10 * blockIdx.x + 100 * thread.z + 1000 * blockIdx.y +
                                             10000 * blockDim.y + 100000 * grid.y + 1000000 * blockDim.z;
}

extern "C" __global__ void __launch_bounds__(4) reverse(int *data)
{
    __shared__ int held[4];
    data += blockIdx.x * blockDim.x;
    held[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = held[3 - threadIdx.x];
}

// Every extern array starts at the same address.
__device__ __noinline__ float *halves()
{
    extern __shared__ unsigned char bytes[];
    return reinterpret_cast<float *>(bytes + 16);
}

__global__ void two_arrays(float *out)
{
    extern __shared__ int whole[];
    whole[threadIdx.x] = threadIdx.x;
    halves()[threadIdx.x] = 0.5f;
    __syncthreads();
    out[threadIdx.x] = whole[3 - threadIdx.x] + __int_as_float(whole[7 - threadIdx.x]);
}
