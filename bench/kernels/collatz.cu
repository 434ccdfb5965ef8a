// collatz.cl in CUDA.
__global__ void collatz(uint *out, uint limit)
{
    uint n = blockIdx.x * blockDim.x + threadIdx.x + 1, steps = 0, peaks = 0;
    while (n != 1 && steps < limit) {
        if ((n & 1) && n < 0x50000000) {
            n = 3 * n + 1;
            peaks++;
        } else {
            n >>= 1;
        }
        steps++;
    }
    out[blockIdx.x * blockDim.x + threadIdx.x] = steps << 16 | peaks;
}
