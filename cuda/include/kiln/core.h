/* What every CUDA and HIP source sees. It is parsed for each file, so it holds only what most kernels use; a source
 * that needs more is compiled again with complete.h. Each name has all its overloads in one of the two. */
#pragma once
#pragma clang system_header

#ifndef __HIPCC__
#undef __HIP__
#undef __HIP_DEVICE_COMPILE__
#define __CUDA__ 1
#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define CUDART_VERSION 12000
/* Sources test these to learn whether the runtime API is declared. */
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__
#ifndef __CUDA_ARCH__
#define __CUDA_ARCH__ 610
#endif
#endif
#define __KILN__ 1

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
/* `overloadable` gives even an extern "C" kernel a symbol that tells its arguments' types. clang replaces a calling
 * convention that the target lacks, such as `pascal`, with the plain one; without any, a kernel would have a type that
 * fits no function pointer. */
#define __global__ __attribute__((global, overloadable, pascal))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __grid_constant__
#define __launch_bounds__(...)
#define __maxnreg__(count)

/* Without lines of their own, these functions leave an error at the line that calls them. */
#define __KILN_INLINE __inline__ __attribute__((device, always_inline, nodebug))
#define __KILN_BOTH __inline__ __attribute__((host, device, always_inline, nodebug))
/* Ends the declaration of a function that no kernel may reach. */
#define __KILN_REFUSED(message) __asm__("__kiln_refused:" message)

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef unsigned int uint;
typedef unsigned short ushort;
#ifndef NULL
#define NULL __null
#endif

#include "vectors.h"

/* ---- Threads and blocks. A symbol such as _Z12get_local_idj is that of an OpenCL C builtin. ---- */

#define __KILN_INDEX(name, symbol)                                       \
    __device__ size_t __kiln_##name(unsigned) __asm__(symbol);           \
    struct __kiln_##name##_t {                                           \
        __declspec(property(get = __x)) unsigned x;                      \
        __declspec(property(get = __y)) unsigned y;                      \
        __declspec(property(get = __z)) unsigned z;                      \
        static __KILN_INLINE unsigned __x() { return __kiln_##name(0); } \
        static __KILN_INLINE unsigned __y() { return __kiln_##name(1); } \
        static __KILN_INLINE unsigned __z() { return __kiln_##name(2); } \
        __KILN_INLINE operator uint3() const { return { x, y, z }; }     \
        __KILN_INLINE operator dim3() const { return { x, y, z }; }      \
    };                                                                   \
    static const __device__ __kiln_##name##_t name = {};
__KILN_INDEX(threadIdx, "_Z12get_local_idj")
__KILN_INDEX(blockIdx, "_Z12get_group_idj")
__KILN_INDEX(blockDim, "_Z14get_local_sizej")
__KILN_INDEX(gridDim, "_Z14get_num_groupsj")
static constexpr __device__ int warpSize = 32;

__KILN_INLINE unsigned __kiln_thread_rank()
{
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

/* What <<<>>> calls. */
typedef struct CUstream_st *cudaStream_t;
extern "C" unsigned __hipPushCallConfiguration(dim3, dim3, size_t = 0, cudaStream_t = 0);

/* ---- Barriers and fences ---- */

__device__ void __kiln_barrier(unsigned) __asm__("_Z7barrierj");
__device__ void __kiln_fence(unsigned) __asm__("_Z9mem_fencej");
enum { __KILN_SHARED_FENCE = 1, __KILN_GLOBAL_FENCE = 2 };

__KILN_INLINE void __syncthreads() { __kiln_barrier(__KILN_SHARED_FENCE | __KILN_GLOBAL_FENCE); }
__KILN_INLINE void __threadfence_block() { __kiln_fence(__KILN_SHARED_FENCE | __KILN_GLOBAL_FENCE); }
__KILN_INLINE void __threadfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

/* ---- The C library. The host's own declarations of these names are overloads beside them. ---- */

extern "C" {
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t);
__device__ void free(void *);
}
static __KILN_INLINE void *memcpy(void *to, const void *from, size_t size) { return __builtin_memcpy(to, from, size); }
static __KILN_INLINE void *memset(void *to, int byte, size_t size) { return __builtin_memset(to, byte, size); }

/* What assert() calls, in glibc and in musl. */
static __KILN_INLINE __attribute__((noreturn)) void __assert_fail(const char *test, const char *file, unsigned line,
                                                                  const char *)
{
    printf("%s:%u: block [%u,%u,%u], thread [%u,%u,%u]: assertion `%s` failed\n", file, line, blockIdx.x, blockIdx.y,
           blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z, test);
    __builtin_trap();
}

/* Hints about caches have no form in SPIR-V. */
#define __KILN_LOAD(name) \
    template <class T> __KILN_INLINE T name(const T *address) { return *address; }
__KILN_LOAD(__ldg)

#include "atomics.h"
#include "maths.h"
#include "warps.h"
