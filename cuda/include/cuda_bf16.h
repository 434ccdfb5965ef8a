/* __nv_bfloat16 and __nv_bfloat162. A bfloat16 is the high half of a float. */
#pragma once

#include "kiln/float16_base.h"

__KILN_BOTH float __kiln_from_bfloat16(unsigned short bits) { return __builtin_bit_cast(float, unsigned(bits) << 16); }
__KILN_BOTH unsigned short __kiln_to_bfloat16(float x, __kiln_rounding rounding)
{
    unsigned bits = __builtin_bit_cast(unsigned, x);
    bool is_away = rounding == (bits >> 31 ? __kiln_rd : __kiln_ru);
    unsigned bias = rounding == __kiln_rn ? 0x7fff + (bits >> 16 & 1) : is_away * 0xffff;
    return (bits & 0x7fffffff) > 0x7f800000 ? 0x7fff : (bits + bias) >> 16;
}

#define __H __nv_bfloat16
#define __H2 __nv_bfloat162
#define __RAW __nv_bfloat16_raw
#define __RAW2 __nv_bfloat162_raw
#define __NAME(before, after) before##bfloat16##after
#include "kiln/float16.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
__KILN_BOTH __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 x) { return { x, x }; }
