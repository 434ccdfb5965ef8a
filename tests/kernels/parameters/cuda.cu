// CUDA's host code may use a parameter too, and listed values may be a template's arguments.
//! options --parameter STEPS=2 --parameter WIDTH=1,3
//! bundle opencl3.0+all vulkan1.1
//! modes default
//! run sum  int[]:5
//! expect 0 7
//! run sum -DSTEPS=4 -DWIDTH=3  int[]:5
//! expect 0 17
template <int N> __device__ int plus(int x)
{
    return x + N;
}

__global__ void sum(int *data)
{
    for (int i = 0; i < STEPS; i++)
        data[0] = plus<WIDTH>(data[0]);
}

int steps()
{
    return STEPS;
}
