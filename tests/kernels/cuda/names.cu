// Kernels have their names in the source, and host code decides which instances of a template exist.
//! run fill<float,3> float[3] 1.5
//! expect out 1.5, 1.5, 1.5
//! run fill<int,2> int[3] 7
//! expect out 7, 7, 0
//! run ranks<int,5> --global 4 --local 4 int[4]
//! expect out 5, 6, 7, 8
//! run shifted<(char)2> --global 4 --local 4 int[4]
//! expect out 2, 3, 4, 5
//! run combined<&(operator/(Whole,int))> --global 4 --local 4 int[4]
//! expect out 12, 6, 4, 3
//! run image::negate int[]:4 1
//! expect data -4
//! run twice(int*) int[]:4
//! expect data 8
//! run twice(float*) float[]:0.25
//! expect data 0.5
//! run hidden long[1] 1,2 5000000000
//! expect out 5000000003
//! run apply<Add> int[]:4 int:3
//! expect data 7
//! run passed int[]:4
//! expect data 17
//! case plain
//! case debug
//! options -g
//! targets opencl
//! modes default
#include <cstdio>
#include <cuda_runtime.h>
#include <vector>

template <class T, unsigned Count> __global__ void fill(T *__restrict__ out, T value)
{
    for (unsigned i = 0; i < Count; i++)
        out[i] = value;
}
template __global__ void fill<int, 2>(int *, int);

// Intel's CPU runtime vectorises these, and then cannot take commas or parentheses in a name. PoCL cannot take a slash.
template <class T, int First> __global__ void ranks(T *out) { out[threadIdx.x] = First + threadIdx.x; }
template __global__ void ranks<int, 5>(int *);
template <char First> __global__ void shifted(int *out) { out[threadIdx.x] = First + threadIdx.x; }
template __global__ void shifted<2>(int *);
struct Whole { int parts; };
__device__ int operator/(Whole whole, int ways) { return whole.parts / ways; }
template <int (*Combine)(Whole, int)> __global__ void combined(int *out) { out[threadIdx.x] = Combine({ 12 }, threadIdx.x + 1); }
template __global__ void combined<operator/>(int *);

namespace image {
__global__ void negate(int *data, bool wanted) { *data = wanted ? -*data : *data; }
}

__global__ void twice(int *data) { *data *= 2; }
__global__ void twice(float *data) { *data *= 2; }

namespace {
__global__ void hidden(long long *out, int2 pair, unsigned long long more) { *out = pair.x + pair.y + more; }
}

struct Add {
    int amount;
    __device__ int operator()(int x) const { return x + amount; }
};
template <class F> __global__ void apply(int *data, F function) { *data = function(*data); }

__device__ int square(int x) { return x * x; }
template <class F> __device__ int call(F function, int x) { return function(x); }
struct Counter {
    int count = 1;
    __device__ virtual int get() const { return count; }
};
__global__ void passed(int *data) { *data = call(square, *data) + Counter().get(); }

int main()
{
    std::vector<float> host(3, sqrt(2));
    float *data;
    dim3 blockDim(1);
    if (cudaMalloc(&data, 12) != cudaSuccess)
        throw 1;
    fill<float, 3><<<1, blockDim>>>(data, 1.5f);
    apply<<<1, 1, 0, 0>>>((int *)data, Add{ 3 });
    cudaMemcpy(host.data(), data, 12, cudaMemcpyDeviceToHost);
    printf("%s\n", cudaGetErrorString(cudaGetLastError()));
}
