// The greatest value is read before a barrier and used after it, when the array holds sums. PoCL would read it again.
//! run softmax --global 32 --local 32  float[128]  float[128]:0,1  128  local:128
//! expect out 0.0042022097, 0.01142279 abs=1e-7
__global__ void softmax(float *out, const float *__restrict__ in, int count)
{
    extern __shared__ float shared[];
    int id = threadIdx.x;
    float greatest = -1e30f;
    for (int i = id; i < count; i += blockDim.x)
        greatest = fmaxf(greatest, in[i]);
    shared[id] = greatest;
    __syncthreads();
    for (int distance = blockDim.x / 2; distance; distance /= 2) {
        if (id < distance)
            shared[id] = fmaxf(shared[id], shared[id + distance]);
        __syncthreads();
    }
    greatest = shared[0];
    __syncthreads();
    float sum = 0;
    for (int i = id; i < count; i += blockDim.x)
        sum += out[i] = expf(in[i] - greatest);
    shared[id] = sum;
    __syncthreads();
    for (int distance = blockDim.x / 2; distance; distance /= 2) {
        if (id < distance)
            shared[id] += shared[id + distance];
        __syncthreads();
    }
    for (int i = id; i < count; i += blockDim.x)
        out[i] /= shared[0];
}
