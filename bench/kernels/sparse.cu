// sparse.cl in CUDA.
__global__ void sparse(float *out, const int *columns, const float *values, const float *x, int width)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int i = row * width; i < (row + 1) * width; i++) {
        if (columns[i] < 0)
            break;
        sum += values[i] * x[columns[i]];
    }
    out[row] = sum;
}
