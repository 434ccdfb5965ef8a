/* The basics of the CUDA driver API, for host code to parse. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION CUDART_VERSION
typedef enum cudaError_enum { CUDA_SUCCESS } CUresult;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef enum CUdevice_attribute_enum {
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR,
    CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED,
    CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED,
} CUdevice_attribute;
CUresult cuInit(...), cuGetErrorName(...), cuGetErrorString(...), cuDeviceGet(...), cuDeviceGetAttribute(...),
    cuDeviceGetCount(...), cuDeviceGetName(...), cuCtxCreate(...), cuCtxDestroy(...), cuCtxGetDevice(...),
    cuCtxSynchronize(), cuModuleLoad(...), cuModuleLoadData(...), cuModuleGetFunction(...), cuModuleUnload(...),
    cuMemAlloc(...), cuMemFree(...), cuMemcpyHtoD(...), cuMemcpyDtoH(...), cuLaunchKernel(...);
