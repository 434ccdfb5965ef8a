// A shuffle without a mask takes the lanes that are there, so it needs no ballot to find them.
//! targets opencl3.0+all opencl3.0+all,warps=native
//! lacks Ballot %|OpAtomic
#include <hip/hip_runtime.h>

__global__ void swap(int *out)
{
    out[threadIdx.x] = __shfl_xor(out[threadIdx.x], 1);
}
