/* The runtime API's sharing with EGL, for host code to parse. */
#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <cuda_runtime.h>

#define CUDA_EGL_MAX_PLANES 3
typedef struct CUeglStreamConnection_st *cudaEglStreamConnection;
enum cudaEglFrameType { cudaEglFrameTypeArray, cudaEglFrameTypePitch };
enum cudaEglResourceLocationFlags { cudaEglResourceLocationSysmem, cudaEglResourceLocationVidmem };
enum cudaEglColorFormat {
    cudaEglColorFormatYUV420Planar, cudaEglColorFormatYUV420SemiPlanar, cudaEglColorFormatYUV422Planar,
    cudaEglColorFormatYUV422SemiPlanar, cudaEglColorFormatYUV444Planar, cudaEglColorFormatYUV444SemiPlanar,
    cudaEglColorFormatYUYV422, cudaEglColorFormatUYVY422, cudaEglColorFormatARGB, cudaEglColorFormatRGBA,
    cudaEglColorFormatABGR, cudaEglColorFormatBGRA, cudaEglColorFormatL, cudaEglColorFormatR, cudaEglColorFormatA,
    cudaEglColorFormatRG,
};
struct cudaEglPlaneDesc { unsigned width, height, depth, pitch, numChannels; };
struct cudaEglFrame {
    union { cudaArray_t pArray[CUDA_EGL_MAX_PLANES]; cudaPitchedPtr pPitch[CUDA_EGL_MAX_PLANES]; } frame;
    cudaEglPlaneDesc planeDesc[CUDA_EGL_MAX_PLANES];
    unsigned planeCount;
    cudaEglFrameType frameType;
    cudaEglColorFormat eglColorFormat;
};
cudaError_t cudaEGLStreamConsumerConnect(...), cudaEGLStreamConsumerConnectWithFlags(...),
    cudaEGLStreamConsumerDisconnect(...), cudaEGLStreamConsumerAcquireFrame(...),
    cudaEGLStreamConsumerReleaseFrame(...), cudaEGLStreamProducerConnect(...), cudaEGLStreamProducerDisconnect(...),
    cudaEGLStreamProducerPresentFrame(...), cudaEGLStreamProducerReturnFrame(...), cudaEventCreateFromEGLSync(...),
    cudaGraphicsEGLRegisterImage(...), cudaGraphicsResourceGetMappedEglFrame(...);
