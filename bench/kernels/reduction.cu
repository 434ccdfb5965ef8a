// reduction.cl in CUDA.
__global__ void reduction(float *out, const float *in, uint count)
{
    __shared__ float sums[128];
    uint id = threadIdx.x;
    float sum = 0;
    for (uint i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        sum += in[i];
    sums[id] = sum;
    for (uint reach = blockDim.x / 2; reach > 0; reach /= 2) {
        __syncthreads();
        if (id < reach)
            sums[id] += sums[id + reach];
    }
    if (id == 0)
        out[blockIdx.x] = sums[0];
}
