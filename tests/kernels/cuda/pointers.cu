// The pointers in a struct are further arguments. No kernel here needs generic pointers or device addresses.
//! run multiply --global 2,2 --local 2,2  int:2,0,0,0  int:2,0,0,0,0,0  float[4]
//!     float[]:1,2,3,4  float[]:5,6,7,8  float[]:100
//! expect out 119, 122, 143, 150
//! run lookup --global 2 --local 2 int[2] int[]:3,4
//! expect out 14, 24
//! case any
//! case plain
//! targets opencl1.2 vulkan1.1
//! modes default
//! lacks Generic|OpConvertPtrToU|OpSwitch
struct Matrix {
    int width;
    const float *elements;
    __device__ const float &at(int row, int column) const { return elements[row * width + column]; }
};
struct Operands {
    int count;
    const float *arrays[2];
};

__global__ void multiply(Matrix a, Operands more, float *out)
{
    Matrix b = { more.count, more.arrays[0] };
    float sum = *more.arrays[1];
    for (int k = 0; k < a.width; k++)
        sum += a.at(threadIdx.y, k) * b.at(k, threadIdx.x);
    out[threadIdx.y * a.width + threadIdx.x] = sum;
}

__device__ void exchange(int &x, int &y)
{
    int old = x;
    x = y;
    y = old;
}

__global__ void lookup(int *out, const int *in)
{
    __shared__ int held[2];
    const int table[] = { 10, 21 };
    int own = in[threadIdx.x];
    auto store = [&](int *to) { to[threadIdx.x] = table[threadIdx.x] + held[1 - threadIdx.x]; };
    held[threadIdx.x] = 0;
    exchange(own, held[threadIdx.x]);
    __syncthreads();
    store(out);
}
