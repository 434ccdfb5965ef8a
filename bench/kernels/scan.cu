// scan.cl in CUDA.
#define GROUP 256

__global__ void scan(uint *out, const uint *in)
{
    __shared__ uint sums[2 * GROUP];
    uint id = threadIdx.x, from = 0;
    sums[id] = in[blockIdx.x * blockDim.x + threadIdx.x];
    for (uint reach = 1; reach < GROUP; reach *= 2) {
        __syncthreads();
        uint sum = sums[from + id];
        if (id >= reach)
            sum += sums[from + id - reach];
        from = GROUP - from;
        sums[from + id] = sum;
    }
    out[blockIdx.x * blockDim.x + threadIdx.x] = sums[from + id];
}
