/* A device's floating-point values on the host, where C11 has no type for half precision. */
#ifndef KILN_UTIL_REALS_H
#define KILN_UTIL_REALS_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00, HALF_FRACTION_BITS = 10 };

static inline double half_to_double(uint16_t half)
{
    uint32_t magnitude = half & (HALF_SIGN - 1), exponent = magnitude >> HALF_FRACTION_BITS;
    uint32_t fraction = magnitude & ((1U << HALF_FRACTION_BITS) - 1);
    double value;
    if (magnitude >= HALF_INFINITY)
        value = fraction ? NAN : INFINITY;
    else if (exponent == 0)
        value = fraction * 0x1p-24;
    else
        value = (fraction | 1U << HALF_FRACTION_BITS) * 0x1p-25 * (1U << exponent);
    return half & HALF_SIGN ? -value : value;
}

/* A half, float or double of `size` bytes. */
static inline double real_from_bits(uint64_t bits, size_t size)
{
    union {
        uint64_t bits;
        float narrow;
        double wide;
    } value = { bits };
    if (size == sizeof(uint16_t))
        return half_to_double((uint16_t)bits);
    return size == sizeof(float) ? value.narrow : value.wide;
}

#endif
