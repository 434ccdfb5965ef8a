// Lanes wait for each other at three calls, and a barrier follows. PoCL 7.1's usual method loses their values.
//! targets opencl
//! modes default
//! run three_calls --global 16,3 --local 16,3  int[48]
//! expect out 1
__global__ void three_calls(int *out)
{
    __shared__ int values[48];
    int id = threadIdx.y * blockDim.x + threadIdx.x, way = id * 7 % 3, value = id;
    unsigned odd = id < 32 ? 0xaaaaaaaa : 0xaaaa;
    if (way) {
        int inner = id < 32 ? 1 : id % 5 % 3;
        switch (inner) {
        case 0:
            if (id % 2)
                value = __shfl_xor_sync(odd, id, 2);
            break;
        case 1:
            out[id] = -1;
        default:
            if (id % 2)
                value = __shfl_sync(odd, id, id % 32 ^ 2);
        }
    }
    out[id] = -2;
    if (!way && id % 2)
        value = __shfl_xor_sync(odd, id, 2);
    values[id] = value;
    __syncthreads();
    out[id] = values[47 - id] == (id % 2 ? 47 - id : (47 - id) ^ 2);
}
