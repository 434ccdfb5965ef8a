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
typedef struct CUarray_st *CUarray;
typedef struct CUevent_st *CUevent;
typedef struct CUgraphicsResource_st *CUgraphicsResource;
typedef enum CUarray_format_enum {
    CU_AD_FORMAT_UNSIGNED_INT8, CU_AD_FORMAT_UNSIGNED_INT16, CU_AD_FORMAT_UNSIGNED_INT32, CU_AD_FORMAT_SIGNED_INT8,
    CU_AD_FORMAT_SIGNED_INT16, CU_AD_FORMAT_SIGNED_INT32, CU_AD_FORMAT_HALF, CU_AD_FORMAT_FLOAT,
} CUarray_format;
typedef enum CUgraphicsRegisterFlags_enum {
    CU_GRAPHICS_REGISTER_FLAGS_NONE, CU_GRAPHICS_REGISTER_FLAGS_READ_ONLY, CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD,
} CUgraphicsRegisterFlags;
typedef enum CUgraphicsMapResourceFlags_enum {
    CU_GRAPHICS_MAP_RESOURCE_FLAGS_NONE, CU_GRAPHICS_MAP_RESOURCE_FLAGS_READ_ONLY,
    CU_GRAPHICS_MAP_RESOURCE_FLAGS_WRITE_DISCARD,
} CUgraphicsMapResourceFlags;
CUresult cuGraphicsMapResources(...), cuGraphicsUnmapResources(...), cuGraphicsUnregisterResource(...),
    cuGraphicsResourceGetMappedPointer(...), cuGraphicsResourceSetMapFlags(...),
    cuGraphicsSubResourceGetMappedArray(...);
CUresult cuInit(...), cuGetErrorName(...), cuGetErrorString(...), cuDeviceGet(...), cuDeviceGetAttribute(...),
    cuDeviceGetCount(...), cuDeviceGetName(...), cuCtxCreate(...), cuCtxDestroy(...), cuCtxGetDevice(...),
    cuCtxSynchronize(), cuModuleLoad(...), cuModuleLoadData(...), cuModuleGetFunction(...), cuModuleUnload(...),
    cuMemAlloc(...), cuMemFree(...), cuMemcpyHtoD(...), cuMemcpyDtoH(...), cuLaunchKernel(...);
