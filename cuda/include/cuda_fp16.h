/* __half and __half2. */
#pragma once

#include "kiln/float16_base.h"

__device__ float __kiln_load_half(size_t, const void *) __asm__("_Z10vload_halfmPU3AS4KDh");
__device__ void __kiln_store_half_rn(float, size_t, void *) __asm__("_Z15vstore_half_rtefmPU3AS4Dh");
__device__ void __kiln_store_half_rz(float, size_t, void *) __asm__("_Z15vstore_half_rtzfmPU3AS4Dh");
__device__ void __kiln_store_half_ru(float, size_t, void *) __asm__("_Z15vstore_half_rtpfmPU3AS4Dh");
__device__ void __kiln_store_half_rd(float, size_t, void *) __asm__("_Z15vstore_half_rtnfmPU3AS4Dh");

__KILN_BOTH float __kiln_from_half(unsigned short bits) { return __kiln_load_half(0, &bits); }
__KILN_BOTH unsigned short __kiln_to_half(float x, __kiln_rounding rounding)
{
    unsigned short bits;
    if (rounding == __kiln_rn)
        __kiln_store_half_rn(x, 0, &bits);
    else if (rounding == __kiln_rz)
        __kiln_store_half_rz(x, 0, &bits);
    else if (rounding == __kiln_ru)
        __kiln_store_half_ru(x, 0, &bits);
    else
        __kiln_store_half_rd(x, 0, &bits);
    return bits;
}

#define __H __half
#define __H2 __half2
#define __RAW __half_raw
#define __RAW2 __half2_raw
#define __NAME(before, after) before##half##after
#include "kiln/float16.h"

typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
__KILN_BOTH __half2 __half2half2(__half x) { return { x, x }; }
