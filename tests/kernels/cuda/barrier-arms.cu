// Warps that wait at barriers in different arms see what the others wrote before.
//! run arms --global 64 --local 64  int[64]
//! expect out[0] 232, 233
//! expect out[32] 100, 101
//! run with_warps --global 64 --local 64  int[64]
//! expect out[0] 232, 233
//! expect out[32] 101, 100
//! case emulated
//! targets opencl vulkan1.1
//! case small-on-vulkan
//! targets vulkan1.1
//! modes default
//! lacks (?s)\A(?>.*?OpPhi){400}
//! case native
//! targets opencl3.0+all,warps=native
//! unfit pocl
template <bool Shuffles> __device__ void exchange(int *out)
{
    __shared__ int values[64];
    unsigned id = threadIdx.x;
    values[id] = 0;
    __syncthreads();
    if (id < 32) {
        values[id] = 100 + (Shuffles ? __shfl_xor_sync(~0u, id, 1) : id);
        __syncthreads();
        out[id] = values[id + 32];
    } else {
        values[id] = 200 + id;
        __syncthreads();
        out[id] = values[id - 32];
    }
}

__global__ void arms(int *out)
{
    exchange<false>(out);
}

__global__ void with_warps(int *out)
{
    exchange<true>(out);
}
