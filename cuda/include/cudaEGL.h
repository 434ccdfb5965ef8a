/* The driver API's sharing with EGL, for host code to parse. */
#pragma once

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <cuda.h>

#define MAX_PLANES 3
typedef struct CUeglStreamConnection_st *CUeglStreamConnection;
enum CUeglFrameType { CU_EGL_FRAME_TYPE_ARRAY, CU_EGL_FRAME_TYPE_PITCH };
enum CUeglResourceLocationFlags { CU_EGL_RESOURCE_LOCATION_SYSMEM, CU_EGL_RESOURCE_LOCATION_VIDMEM };
enum CUeglColorFormat {
    CU_EGL_COLOR_FORMAT_YUV420_PLANAR, CU_EGL_COLOR_FORMAT_YUV420_SEMIPLANAR, CU_EGL_COLOR_FORMAT_YUV422_PLANAR,
    CU_EGL_COLOR_FORMAT_YUV422_SEMIPLANAR, CU_EGL_COLOR_FORMAT_YUV444_PLANAR, CU_EGL_COLOR_FORMAT_YUV444_SEMIPLANAR,
    CU_EGL_COLOR_FORMAT_YUYV_422, CU_EGL_COLOR_FORMAT_UYVY_422, CU_EGL_COLOR_FORMAT_RGB, CU_EGL_COLOR_FORMAT_BGR,
    CU_EGL_COLOR_FORMAT_ARGB, CU_EGL_COLOR_FORMAT_RGBA, CU_EGL_COLOR_FORMAT_ABGR, CU_EGL_COLOR_FORMAT_BGRA,
    CU_EGL_COLOR_FORMAT_L, CU_EGL_COLOR_FORMAT_R, CU_EGL_COLOR_FORMAT_A, CU_EGL_COLOR_FORMAT_RG,
};
struct CUeglFrame {
    union { CUarray pArray[MAX_PLANES]; void *pPitch[MAX_PLANES]; } frame;
    unsigned width, height, depth, pitch, planeCount, numChannels;
    CUeglFrameType frameType;
    CUeglColorFormat eglColorFormat;
    CUarray_format cuFormat;
};
CUresult cuEGLStreamConsumerConnect(...), cuEGLStreamConsumerConnectWithFlags(...), cuEGLStreamConsumerDisconnect(...),
    cuEGLStreamConsumerAcquireFrame(...), cuEGLStreamConsumerReleaseFrame(...), cuEGLStreamProducerConnect(...),
    cuEGLStreamProducerDisconnect(...), cuEGLStreamProducerPresentFrame(...), cuEGLStreamProducerReturnFrame(...),
    cuEventCreateFromEGLSync(...), cuGraphicsEGLRegisterImage(...), cuGraphicsResourceGetMappedEglFrame(...);
