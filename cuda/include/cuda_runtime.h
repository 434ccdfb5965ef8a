/* Enough of the CUDA runtime API for host code to parse. That code is never compiled, so the functions take anything,
 * and the constants do not have the runtime's values. */
#pragma once

#define CUDARTAPI
#define CUDART_CB

typedef enum cudaError {
    cudaSuccess, cudaErrorInvalidValue, cudaErrorMemoryAllocation, cudaErrorInitializationError, cudaErrorUnknown,
    cudaErrorCudartUnloading, cudaErrorInvalidConfiguration, cudaErrorInvalidDevice, cudaErrorInvalidDevicePointer,
    cudaErrorInvalidDeviceFunction, cudaErrorInvalidSymbol, cudaErrorInsufficientDriver, cudaErrorNoDevice,
    cudaErrorNotReady, cudaErrorNotSupported, cudaErrorIllegalAddress, cudaErrorLaunchFailure, cudaErrorLaunchTimeout,
    cudaErrorLaunchOutOfResources, cudaErrorAssert, cudaErrorPeerAccessAlreadyEnabled, cudaErrorPeerAccessNotEnabled,
} cudaError_t;
const char *cudaGetErrorString(cudaError_t), *cudaGetErrorName(cudaError_t);
cudaError_t cudaGetLastError(), cudaPeekAtLastError(), cudaDriverGetVersion(...), cudaRuntimeGetVersion(...),
    cudaProfilerStart(), cudaProfilerStop();

typedef enum cudaDataType_t {
    CUDA_R_8I, CUDA_R_8U, CUDA_R_32I, CUDA_R_16F, CUDA_R_16BF, CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F,
} cudaDataType;

/* ---- Devices ---- */

typedef struct CUuuid_st { char bytes[16]; } cudaUUID_t;
struct cudaDeviceProp {
    char name[256];
    cudaUUID_t uuid;
    size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
        memPitch, textureAlignment, texturePitchAlignment;
    int major, minor, warpSize, multiProcessorCount, regsPerBlock, regsPerMultiprocessor, maxThreadsPerBlock,
        maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, maxThreadsDim[3], maxGridSize[3], clockRate,
        memoryClockRate, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, accessPolicyMaxWindowSize,
        asyncEngineCount, deviceOverlap, concurrentKernels, concurrentManagedAccess, managedMemory, canMapHostMemory,
        pageableMemoryAccess, unifiedAddressing, integrated, computeMode, cooperativeLaunch, ECCEnabled, tccDriver,
        kernelExecTimeoutEnabled, streamPrioritiesSupported, isMultiGpuBoard, pciBusID, pciDeviceID, pciDomainID;
};
enum cudaDeviceAttr {
    cudaDevAttrClockRate, cudaDevAttrComputeCapabilityMajor, cudaDevAttrComputeCapabilityMinor, cudaDevAttrComputeMode,
    cudaDevAttrConcurrentKernels, cudaDevAttrConcurrentManagedAccess, cudaDevAttrCooperativeLaunch,
    cudaDevAttrGlobalMemoryBusWidth, cudaDevAttrGpuOverlap, cudaDevAttrHostNativeAtomicSupported, cudaDevAttrIntegrated,
    cudaDevAttrL2CacheSize, cudaDevAttrManagedMemory, cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimY,
    cudaDevAttrMaxBlockDimZ, cudaDevAttrMaxGridDimX, cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ,
    cudaDevAttrMaxRegistersPerBlock, cudaDevAttrMaxSharedMemoryPerBlock, cudaDevAttrMaxSharedMemoryPerBlockOptin,
    cudaDevAttrMaxSharedMemoryPerMultiprocessor, cudaDevAttrMaxThreadsPerBlock, cudaDevAttrMaxThreadsPerMultiProcessor,
    cudaDevAttrMemoryClockRate, cudaDevAttrMemoryPoolSupportedHandleTypes, cudaDevAttrMemoryPoolsSupported,
    cudaDevAttrMultiProcessorCount, cudaDevAttrWarpSize,
};
enum cudaDeviceP2PAttr {
    cudaDevP2PAttrPerformanceRank, cudaDevP2PAttrAccessSupported, cudaDevP2PAttrNativeAtomicSupported,
};
enum cudaComputeMode { cudaComputeModeDefault, cudaComputeModeProhibited, cudaComputeModeExclusiveProcess };
enum cudaLimit {
    cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize, cudaLimitPersistingL2CacheSize,
};
constexpr int cudaCpuDeviceId = -1;
constexpr unsigned cudaDeviceScheduleAuto = 0, cudaDeviceScheduleSpin = 1, cudaDeviceScheduleYield = 2,
    cudaDeviceScheduleBlockingSync = 4, cudaDeviceBlockingSync = 4, cudaDeviceMapHost = 8;
cudaError_t cudaChooseDevice(...), cudaGetDevice(...), cudaGetDeviceCount(...), cudaGetDeviceProperties(...),
    cudaSetDevice(...), cudaSetDeviceFlags(...), cudaDeviceReset(), cudaDeviceSynchronize(), cudaThreadSynchronize(),
    cudaThreadExit(), cudaDeviceGetAttribute(...), cudaDeviceGetLimit(...), cudaDeviceSetLimit(...),
    cudaDeviceSetCacheConfig(...), cudaDeviceCanAccessPeer(...), cudaDeviceEnablePeerAccess(...),
    cudaDeviceDisablePeerAccess(...), cudaDeviceGetP2PAttribute(...), cudaDeviceGetStreamPriorityRange(...),
    cudaCtxResetPersistingL2Cache();

/* ---- Memory ---- */

enum cudaMemcpyKind {
    cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault,
};
enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly, cudaMemAdviseSetPreferredLocation, cudaMemAdviseSetAccessedBy,
};
constexpr unsigned cudaHostAllocDefault = 0, cudaHostAllocPortable = 1, cudaHostAllocMapped = 2,
    cudaHostAllocWriteCombined = 4, cudaHostRegisterDefault = 0, cudaHostRegisterPortable = 1,
    cudaHostRegisterMapped = 2, cudaMemAttachGlobal = 1, cudaMemAttachHost = 2, cudaMemAttachSingle = 4,
    cudaIpcMemLazyEnablePeerAccess = 1;
typedef struct cudaArray *cudaArray_t;
struct cudaExtent { size_t width, height, depth; };
struct cudaPos { size_t x, y, z; };
struct cudaPitchedPtr { void *ptr; size_t pitch, xsize, ysize; };
struct cudaMemcpy3DParms {
    cudaArray_t srcArray, dstArray;
    cudaPos srcPos, dstPos;
    cudaPitchedPtr srcPtr, dstPtr;
    cudaExtent extent;
    cudaMemcpyKind kind;
};
cudaExtent make_cudaExtent(...);
cudaPos make_cudaPos(...);
cudaPitchedPtr make_cudaPitchedPtr(...);
typedef struct cudaIpcMemHandle_st { char reserved[64]; } cudaIpcMemHandle_t;
typedef struct cudaIpcEventHandle_st { char reserved[64]; } cudaIpcEventHandle_t;
cudaError_t cudaMalloc(...), cudaMallocAsync(...), cudaMallocHost(...), cudaMallocManaged(...), cudaMallocPitch(...),
    cudaMalloc3D(...), cudaHostAlloc(...), cudaFree(...), cudaFreeAsync(...), cudaFreeHost(...), cudaHostRegister(...),
    cudaHostUnregister(...), cudaHostGetDevicePointer(...), cudaMemGetInfo(...), cudaMemAdvise(...),
    cudaMemPrefetchAsync(...), cudaMemcpy(...), cudaMemcpyAsync(...), cudaMemcpy2D(...), cudaMemcpy2DAsync(...),
    cudaMemcpy3D(...), cudaMemcpy3DAsync(...), cudaMemcpyPeer(...), cudaMemcpyPeerAsync(...), cudaMemset(...),
    cudaMemsetAsync(...), cudaMemset2D(...), cudaMemcpyToSymbol(...), cudaMemcpyToSymbolAsync(...),
    cudaMemcpyFromSymbol(...), cudaMemcpyFromSymbolAsync(...), cudaGetSymbolAddress(...), cudaGetSymbolSize(...),
    cudaIpcGetMemHandle(...), cudaIpcOpenMemHandle(...), cudaIpcCloseMemHandle(...), cudaIpcGetEventHandle(...),
    cudaIpcOpenEventHandle(...);

typedef struct CUmemPoolHandle_st *cudaMemPool_t;
enum cudaMemPoolAttr { cudaMemPoolAttrReleaseThreshold };
enum cudaMemAllocationType { cudaMemAllocationTypeInvalid, cudaMemAllocationTypePinned };
enum cudaMemAllocationHandleType {
    cudaMemHandleTypeNone, cudaMemHandleTypePosixFileDescriptor, cudaMemHandleTypeWin32,
};
enum cudaMemLocationType { cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost };
enum cudaMemAccessFlags { cudaMemAccessFlagsProtNone, cudaMemAccessFlagsProtRead, cudaMemAccessFlagsProtReadWrite };
struct cudaMemLocation { cudaMemLocationType type; int id; };
struct cudaMemAccessDesc { cudaMemLocation location; cudaMemAccessFlags flags; };
struct cudaMemPoolProps {
    cudaMemAllocationType allocType;
    cudaMemAllocationHandleType handleTypes;
    cudaMemLocation location;
};
struct cudaMemPoolPtrExportData { unsigned char reserved[64]; };
cudaError_t cudaDeviceGetDefaultMemPool(...), cudaMemPoolCreate(...), cudaMemPoolDestroy(...),
    cudaMemPoolGetAccess(...), cudaMemPoolSetAccess(...), cudaMemPoolGetAttribute(...), cudaMemPoolSetAttribute(...),
    cudaMemPoolExportPointer(...), cudaMemPoolImportPointer(...), cudaMemPoolExportToShareableHandle(...),
    cudaMemPoolImportFromShareableHandle(...);

/* ---- Streams and events ---- */

typedef struct CUevent_st *cudaEvent_t;
typedef void (*cudaHostFn_t)(void *);
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
constexpr unsigned cudaStreamDefault = 0, cudaStreamNonBlocking = 1, cudaEventDefault = 0, cudaEventBlockingSync = 1,
    cudaEventDisableTiming = 2, cudaEventInterprocess = 4;
enum cudaAccessProperty { cudaAccessPropertyNormal, cudaAccessPropertyStreaming, cudaAccessPropertyPersisting };
struct cudaAccessPolicyWindow {
    void *base_ptr;
    size_t num_bytes;
    float hitRatio;
    cudaAccessProperty hitProp, missProp;
};
enum cudaStreamAttrID { cudaStreamAttributeAccessPolicyWindow };
union cudaStreamAttrValue { cudaAccessPolicyWindow accessPolicyWindow; };
cudaError_t cudaStreamCreate(...), cudaStreamCreateWithFlags(...), cudaStreamCreateWithPriority(...),
    cudaStreamDestroy(...), cudaStreamQuery(...), cudaStreamSynchronize(...), cudaStreamWaitEvent(...),
    cudaStreamAddCallback(...), cudaStreamAttachMemAsync(...), cudaStreamSetAttribute(...), cudaEventCreate(...),
    cudaEventCreateWithFlags(...), cudaEventDestroy(...), cudaEventRecord(...), cudaEventQuery(...),
    cudaEventSynchronize(...), cudaEventElapsedTime(...);

/* ---- Launches ---- */

enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize, cudaFuncAttributePreferredSharedMemoryCarveout };
enum cudaFuncCache {
    cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1, cudaFuncCachePreferEqual,
};
struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes;
};
cudaError_t cudaLaunchKernel(...), cudaLaunchCooperativeKernel(...), cudaLaunchHostFunc(...),
    cudaFuncGetAttributes(...), cudaFuncSetAttribute(...), cudaFuncSetCacheConfig(...),
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(...), cudaOccupancyMaxPotentialBlockSize(...);

/* ---- Graphs ---- */

typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
enum cudaStreamCaptureMode {
    cudaStreamCaptureModeGlobal, cudaStreamCaptureModeThreadLocal, cudaStreamCaptureModeRelaxed,
};
enum cudaStreamCaptureStatus { cudaStreamCaptureStatusNone, cudaStreamCaptureStatusActive };
enum cudaGraphExecUpdateResult { cudaGraphExecUpdateSuccess, cudaGraphExecUpdateError };
enum cudaGraphMemAttributeType { cudaGraphMemAttrUsedMemCurrent, cudaGraphMemAttrReservedMemCurrent };
struct cudaKernelNodeParams {
    void *func, **kernelParams, **extra;
    dim3 gridDim, blockDim;
    unsigned sharedMemBytes;
};
struct cudaMemsetParams { void *dst; size_t pitch; unsigned value, elementSize; size_t width, height; };
struct cudaHostNodeParams { cudaHostFn_t fn; void *userData; };
struct cudaMemAllocNodeParams { cudaMemPoolProps poolProps; size_t bytesize; void *dptr; };
cudaError_t cudaStreamBeginCapture(...), cudaStreamEndCapture(...), cudaStreamIsCapturing(...), cudaGraphCreate(...),
    cudaGraphClone(...), cudaGraphDestroy(...), cudaGraphGetNodes(...), cudaGraphInstantiate(...), cudaGraphLaunch(...),
    cudaGraphUpload(...), cudaGraphExecDestroy(...), cudaGraphExecUpdate(...), cudaGraphExecKernelNodeSetParams(...),
    cudaGraphAddDependencies(...), cudaGraphAddEmptyNode(...), cudaGraphAddHostNode(...), cudaGraphAddKernelNode(...),
    cudaGraphAddMemAllocNode(...), cudaGraphAddMemFreeNode(...), cudaGraphAddMemcpyNode(...),
    cudaGraphAddMemcpyNode1D(...), cudaGraphAddMemsetNode(...), cudaDeviceGetGraphMemAttribute(...),
    cudaDeviceGraphMemTrim(...);

/* ---- Sharing with graphics APIs ---- */

typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
typedef struct CUexternalMemory_st *cudaExternalMemory_t;
typedef struct CUexternalSemaphore_st *cudaExternalSemaphore_t;
enum cudaGraphicsMapFlags { cudaGraphicsMapFlagsNone, cudaGraphicsMapFlagsReadOnly, cudaGraphicsMapFlagsWriteDiscard };
enum cudaGraphicsRegisterFlags {
    cudaGraphicsRegisterFlagsNone, cudaGraphicsRegisterFlagsReadOnly, cudaGraphicsRegisterFlagsWriteDiscard,
};
cudaError_t cudaGraphicsGLRegisterBuffer(...), cudaGraphicsGLRegisterImage(...), cudaGraphicsUnregisterResource(...),
    cudaGraphicsMapResources(...), cudaGraphicsUnmapResources(...), cudaGraphicsResourceSetMapFlags(...),
    cudaGraphicsResourceGetMappedPointer(...), cudaGraphicsSubResourceGetMappedArray(...);

/* Kernels cannot use these; see kiln/textures.h. */
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
