// __constant__ and __device__ variables, which the host reaches through kernels named after them.
//! run weigh --global 3 --local 3 float[3]
//! expect out 10, 40, 90
//! run kiln_write_weights --global 16 float[]:0.5,0.25 4 8
//! run weigh --global 3 --local 3 float[3]
//! expect out 10, 10, 7.5
//! run kiln_read_stats::calls --global 8 int[]:-1,-1 0 8
//! expect bytes 106, -1
//! run kiln_read_weights --global 12 float[3] 0 12
//! expect bytes 1, 0.5, 0.25
__constant__ float weights[3] = { 1, 2, 3 };
namespace stats {
__device__ int calls = 100;
}

__global__ void weigh(float *out)
{
    static const int table[] = { 10, 20, 30 };
    out[threadIdx.x] = weights[threadIdx.x] * table[threadIdx.x];
    atomicAdd(&stats::calls, 1);
}
