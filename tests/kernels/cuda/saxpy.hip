// HIP's own spellings.
//! run saxpy<float> --global 4 --local 2  float[]:1,2,3,4  float[]:10,20,30,40  2  local:8
//! expect y 41, 22, 83, 64
#include <hip/hip_runtime.h>

#if !defined __HIP_DEVICE_COMPILE__ || defined __CUDA_ARCH__
#error
#endif

template <class T> __global__ void saxpy(T *y, const T *x, T a)
{
    HIP_DYNAMIC_SHARED(T, held)
    int i = hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x;
    held[threadIdx.x] = x[i];
    __syncthreads();
    y[i] += a * held[1 - threadIdx.x];
}

hipError_t launch(float *y, const float *x, hipStream_t stream)
{
    hipLaunchKernelGGL(HIP_KERNEL_NAME(saxpy<float>), dim3(2), dim3(2), 8, stream, y, x, 2.0f);
    return hipStreamSynchronize(stream);
}
