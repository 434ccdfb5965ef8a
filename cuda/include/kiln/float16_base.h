/* What __half and bfloat16 share. */
#pragma once

#include "hints.h"

enum __kiln_rounding { __kiln_rn, __kiln_rz, __kiln_ru, __kiln_rd };

/* A float that rounds to 16 bits as x would: the bits that it lacks are folded into its last one. */
__KILN_BOTH float __kiln_narrow(float x) { return x; }
__KILN_BOTH float __kiln_narrow(double x)
{
    float nearest = x;
    if (nearest == x || x != x)
        return nearest;
    return __builtin_bit_cast(float, (__builtin_bit_cast(unsigned, nearest) - (x < 0 ? nearest < x : nearest > x)) | 1);
}
template <class T> __KILN_BOTH auto __kiln_narrow(T x) -> decltype(float(x % 2))
{
    auto kept = +x;
    for (int bits = 8 * sizeof x; bits > 24; bits -= 8) {
        auto step = decltype(kept)(1) << (bits - 24), high = kept >> (bits - 8);
        if (high != 0 && (kept > 0 || high + 1 != 0))
            return (kept & -step) | (kept & (step - 1) ? step : 0);
    }
    return kept;
}
