// Host code treats kernels as plain functions. A second input has no kernel.
//! inputs no-kernel.cu
//! bundle
//! run add<3> int[]:4
//! expect data 7
//! run cube int[]:4
//! expect data 64
//! run square float[]:3,4
//! expect data -7, 24
#include <complex>
#include <cudaGL.h>
#include <new>

#if !defined __CUDACC__ || defined __HIP__ || defined __HIPCC__ || defined __HIP_DEVICE_COMPILE__
#error "A CUDA file has HIP's macros"
#endif

__device__ int power(int base, int exponent);

template <int Amount> __global__ void add(int *data) { *data += Amount; }
__global__ void cube(int *data) { *data = power(*data, 3); }

__global__ void square(float *data)
{
    std::complex<float> value(data[0], data[1]);
    new (data) std::complex<float>(value * value);
}

template <class... Arguments> void launch(void (*kernel)(Arguments...), Arguments... arguments)
{
    kernel<<<1, 1>>>(arguments...);
}

void choose(int *data, unsigned buffer)
{
    void (*kernel)(int *) = &cube, (*table[])(int *) = { cube, add<3> };
    if (kernel == &cube)
        launch(cube, data);
    table[*data]<<<1, 1>>>(data);
    CUgraphicsResource resource;
    cuGraphicsGLRegisterBuffer(&resource, buffer, CU_GRAPHICS_REGISTER_FLAGS_NONE);
}
