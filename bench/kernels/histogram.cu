// histogram.cl in CUDA.
__global__ void histogram(uint *out, const uint *in, uint count)
{
    __shared__ uint bins[256];
    uint id = threadIdx.x;
    bins[id] = 0;
    __syncthreads();
    for (uint i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        uint word = in[i];
        for (int shift = 0; shift < 32; shift += 8)
            atomicAdd(&bins[word >> shift & 255], 1);
    }
    __syncthreads();
    atomicAdd(&out[id], bins[id]);
}
