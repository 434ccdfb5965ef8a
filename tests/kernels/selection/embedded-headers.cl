// clang's own headers work in embedded source.
//! options --embed-source
//! bundle opencl3.0
//! selects pocl3 1
//! run k uint[5]
//! expect p 65535, 4, 127, 24, 1
#include <float.h>
#include <limits.h>
#include <opencl-c-base.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#ifndef __OPENCL_VERSION__
#include <immintrin.h>
#endif

typedef struct { uint8_t first; int32_t second; } Pair;

kernel void k(global uint32_t *p)
{
    p[0] = UINT16_MAX;
    p[1] = offsetof(Pair, second);
    p[2] = SCHAR_MAX;
    p[3] = FLT_MANT_DIG;
    p[4] = UINT64_C(1) << 40 > UINT32_MAX;
}
