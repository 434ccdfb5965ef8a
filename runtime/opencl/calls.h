/* OpenCL's functions, which kiln's libraries call through a table. libkiln-opencl fills it when it is linked
 * (linked.c), and libkiln-compute when it runs (runtime/compute/opencl_library.c). */
#ifndef KILN_RUNTIME_OPENCL_CALLS_H
#define KILN_RUNTIME_OPENCL_CALLS_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <kiln/opencl.h>

#include "util/names.h"

/* Those of OpenCL 1.2. */
#define OPENCL_CALLS(X)                         \
    X(clBuildProgram)                           \
    X(clCompileProgram)                         \
    X(clCreateBuffer)                           \
    X(clCreateCommandQueue)                     \
    X(clCreateContext)                          \
    X(clCreateImage)                            \
    X(clCreateKernel)                           \
    X(clCreateProgramWithBinary)                \
    X(clCreateProgramWithSource)                \
    X(clCreateSampler)                          \
    X(clCreateSubBuffer)                        \
    X(clEnqueueCopyBuffer)                      \
    X(clEnqueueCopyBufferToImage)               \
    X(clEnqueueCopyImageToBuffer)               \
    X(clEnqueueFillBuffer)                      \
    X(clEnqueueMapBuffer)                       \
    X(clEnqueueNDRangeKernel)                   \
    X(clEnqueueReadBuffer)                      \
    X(clEnqueueUnmapMemObject)                  \
    X(clEnqueueWriteBuffer)                     \
    X(clFinish)                                 \
    X(clFlush)                                  \
    X(clGetContextInfo)                         \
    X(clGetDeviceIDs)                           \
    X(clGetDeviceInfo)                          \
    X(clGetEventProfilingInfo)                  \
    X(clGetExtensionFunctionAddressForPlatform) \
    X(clGetPlatformIDs)                         \
    X(clGetPlatformInfo)                        \
    X(clGetProgramBuildInfo)                    \
    X(clGetProgramInfo)                         \
    X(clReleaseCommandQueue)                    \
    X(clReleaseContext)                         \
    X(clReleaseEvent) X(clReleaseKernel) X(clReleaseMemObject) X(clReleaseProgram) X(clReleaseSampler) X(clSetKernelArg)

typedef struct OpenclCalls {
#define MEMBER(name) __typeof__(name) *(name);
    OPENCL_CALLS(MEMBER)
#undef MEMBER
} OpenclCalls;

/* NULL if the system has no OpenCL, which cannot be once there is a device. */
const OpenclCalls *opencl_calls(void);
#define CL(name) opencl_calls()->name

/* A newer function, or NULL if the library lacks it. Linking to one would keep a program from starting with an older
 * library. */
typedef void (*OpenclFunction)(void);
OpenclFunction opencl_entry_point(const char *name);
#define ENTRY_POINT(function) ((__typeof__(function) *)opencl_entry_point(#function))

#endif
