/* Numbers with half as much precision again, held as an unevaluated sum of two reals. No operation here needs a fused
 * multiply-add or an exact division. The low parts vanish near the ends of the range, so callers keep away from them.
 */
#ifndef KILN_VULKAN_LIB_WIDE_H
#define KILN_VULKAN_LIB_WIDE_H

#include "real.h"

/* (high, low), where low is at most half an ulp of high. */
typedef real2 wide;

/* x rounded to `precision` bits. */
INLINE real shorten(real x, int precision)
{
    word unit = HIDDEN_BIT >> (precision - 1);
    return from_bits((to_bits(x) + unit / 2) & -unit);
}

/* The product of two of these is exact. */
INLINE real upper_half(real x)
{
    return shorten(x, (FRACTION_BITS + 1) / 2);
}

INLINE wide widen(real x)
{
    return (wide)(x, -0.0); /* adding this zero costs nothing */
}

/* The exact sum, if |large| >= |small| or large is zero. */
INLINE wide ordered_sum(real large, real small)
{
    real sum = large + small;
    return (wide)(sum, (large - sum) + small);
}

INLINE wide exact_sum(real x, real y)
{
    real sum = x + y;
    real from_y = sum - x;
    return (wide)(sum, (x - (sum - from_y)) + (y - from_y));
}

INLINE wide exact_product(real x, real y)
{
    real product = x * y;
    real x_upper = upper_half(x), x_lower = x - x_upper;
    real y_upper = upper_half(y), y_lower = y - y_upper;
    return (wide)(product, x_upper * y_upper - product + x_upper * y_lower + x_lower * y_upper + x_lower * y_lower);
}

INLINE wide wide_negate(wide x)
{
    return (wide)(-x.x, -x.y);
}

INLINE wide wide_add(wide x, wide y)
{
    wide sum = exact_sum(x.x, y.x);
    return ordered_sum(sum.x, sum.y + (x.y + y.y));
}

INLINE wide wide_multiply(wide x, wide y)
{
    real x_upper = upper_half(x.x), x_lower = (x.x - x_upper) + x.y;
    real y_upper = upper_half(y.x), y_lower = (y.x - y_upper) + y.y;
    return ordered_sum(x_upper * y_upper, mad(x_upper, y_lower, x_lower * y.x));
}

INLINE wide wide_divide(wide x, wide y)
{
    real reciprocal = 1 / y.x;
    real quotient = upper_half(x.x * reciprocal);
    real y_upper = upper_half(y.x), y_lower = (y.x - y_upper) + y.y;
    return ordered_sum(quotient, (x.x - quotient * y_upper - quotient * y_lower + x.y) * reciprocal);
}

/* For zero, or a positive x well inside the range. */
INLINE wide wide_sqrt(real x)
{
    real reciprocal = x == 0 ? 0 : rsqrt(x);
    real estimate = x * reciprocal;
    real root = upper_half(estimate);
    real correction = (x - root * root) * (0.5 * reciprocal);
    /* The exact divisor is root + estimate, and not twice the estimate. */
    return ordered_sum(root, mad(correction * correction, 0.5 * reciprocal, correction));
}

#endif
