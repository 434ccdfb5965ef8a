// stencil.cl in CUDA.
__global__ void stencil(float *out, const float *in, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, at = y * width + x;
    if (x == 0 || y == 0 || x == width - 1 || y == height - 1)
        out[at] = in[at];
    else
        out[at] = 0.6f * in[at] + 0.1f * (in[at - 1] + in[at + 1] + in[at - width] + in[at + width]);
}
