/* What HIP adds to the kernel language, and enough of its runtime API for host code to parse. */
#pragma once

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
#define hipLaunchKernelGGL(kernel, grid, block, shared, stream, ...) \
    kernel<<<grid, block, shared, stream>>>(__VA_ARGS__)

enum hipError_t { hipSuccess, hipErrorInvalidValue, hipErrorOutOfMemory, hipErrorNoDevice, hipErrorNotReady };
enum hipMemcpyKind {
    hipMemcpyHostToHost, hipMemcpyHostToDevice, hipMemcpyDeviceToHost, hipMemcpyDeviceToDevice, hipMemcpyDefault,
};
enum hipDeviceAttribute_t {
    hipDeviceAttributeMaxSharedMemoryPerBlock, hipDeviceAttributeMaxThreadsPerBlock,
    hipDeviceAttributeMultiprocessorCount, hipDeviceAttributeWarpSize,
};
typedef cudaStream_t hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
#define hipStreamDefault 0
constexpr unsigned hipStreamNonBlocking = 1, hipHostMallocDefault = 0, hipEventDefault = 0, hipEventDisableTiming = 2;
struct hipDeviceProp_t {
    char name[256], gcnArchName[256];
    size_t totalGlobalMem, totalConstMem, sharedMemPerBlock;
    int major, minor, warpSize, multiProcessorCount, regsPerBlock, maxThreadsPerBlock, maxThreadsPerMultiProcessor,
        maxThreadsDim[3], maxGridSize[3], clockRate, memoryClockRate, memoryBusWidth, l2CacheSize;
};
const char *hipGetErrorString(hipError_t), *hipGetErrorName(hipError_t);
hipError_t hipGetLastError(), hipPeekAtLastError(), hipInit(...), hipGetDevice(...), hipGetDeviceCount(...),
    hipGetDeviceProperties(...), hipSetDevice(...), hipDeviceGetAttribute(...), hipDeviceReset(),
    hipDeviceSynchronize(), hipMalloc(...), hipMallocAsync(...), hipMallocManaged(...), hipMallocPitch(...),
    hipHostMalloc(...), hipFree(...), hipFreeAsync(...), hipHostFree(...), hipMemGetInfo(...), hipMemcpy(...),
    hipMemcpyAsync(...), hipMemcpy2D(...), hipMemcpyHtoD(...), hipMemcpyDtoH(...), hipMemcpyToSymbol(...),
    hipMemcpyFromSymbol(...), hipGetSymbolAddress(...), hipGetSymbolSize(...), hipMemset(...), hipMemsetAsync(...),
    hipStreamCreate(...), hipStreamCreateWithFlags(...), hipStreamDestroy(...), hipStreamSynchronize(...),
    hipStreamWaitEvent(...), hipEventCreate(...), hipEventCreateWithFlags(...), hipEventDestroy(...),
    hipEventRecord(...), hipEventSynchronize(...), hipEventElapsedTime(...), hipLaunchKernel(...),
    hipOccupancyMaxActiveBlocksPerMultiprocessor(...), hipOccupancyMaxPotentialBlockSize(...);

/* Kernels cannot use these; see kiln/textures.h. */
typedef struct __hip_texture *hipTextureObject_t;
typedef struct __hip_surface *hipSurfaceObject_t;
