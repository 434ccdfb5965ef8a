/* The error functions and the gamma functions. */

/* erf x / x - 1, for |x| below 1. */
INLINE real erf_tail(real x)
{
    return POLYNOMIAL(x * x, ERF_TAIL);
}

/* erfc |x|, for |x| from 1 on. */
static SHARED real erfc_large(real x)
{
    real a = limit_magnitude(magnitude(x), BITS == 32 ? 10.2 : 27.4);
    real reciprocal = 1 / (a + 3);
    real factor = POLYNOMIAL((a - 3) * reciprocal, SCALED_ERFC) * reciprocal;
    return is_nan(x) ? x : times_exp(factor, exact_product(a, -a));
}

real EXPORT(erf)(real x)
{
    /* The product in the tail would underflow before the result does. */
    if (is_below(x, TINY))
        return x * 1.12837916709551257390;
    return is_below(x, 1) ? x + x * erf_tail(x) : with_sign(1 - erfc_large(x), x);
}

real EXPORT(erfc)(real x)
{
    if (is_below(x, 1))
        return (1 - x) - x * erf_tail(x);
    real tail = erfc_large(x);
    return is_negative(x) ? 2 - tail : tail;
}

/* ---- Gamma ---- */

#define STIRLING_FROM 8

/* Gamma x = exp(logarithm) numerator / denominator */
typedef struct Gamma {
    wide logarithm;
    real numerator, denominator;
} Gamma;

INLINE wide stirling(real x)
{
    wide leading = wide_multiply(ordered_sum(x, -0.5), wide_log(x));
    real reciprocal = 1 / x;
    real tail = mad(reciprocal, POLYNOMIAL(reciprocal * reciprocal, STIRLING_TAIL), HALF_LOG_TWO_PI_LOW);
    return wide_add(wide_add(leading, widen(-x)), ordered_sum(HALF_LOG_TWO_PI_HIGH, tail));
}

/* For x between TINY and 2^60. A small one steps to within 1/2 of 2, by factors that are exact. */
static SHARED real4 gamma_parts(real x)
{
    if (x >= STIRLING_FROM)
        return (real4)(stirling(x), 1, 1);

    real n = rint(x), offset = x - n;
    real numerator = 1;
#pragma unroll
    for (int step = 1; step <= STIRLING_FROM - 2; step++)
        numerator *= n - step >= 2 ? x - step : 1;
    real denominator = n == 0 ? mad(x, x, x) : n == 1 ? x : 1;
    return (real4)(offset * POLYNOMIAL(offset, LGAMMA_NEAR_TWO), 0, numerator, denominator);
}

/* For an x that is no pole. A negative one uses Gamma x Gamma -x = pi / (-x sin pi x). */
INLINE Gamma gamma_of(real x)
{
    real4 parts = gamma_parts(magnitude(x));
    if (!is_negative(x))
        return (Gamma){ parts.xy, parts.z, parts.w };
    return (Gamma){ wide_negate(parts.xy), parts.w * PI_HIGH, parts.z * (magnitude(x) * EXPORT(sinpi)(x)) };
}

INLINE bool is_negative_integer(real x)
{
    return is_negative(x) && !is_below(x, 1) && is_integer(x);
}

real EXPORT(tgamma)(real x)
{
    if (is_nan(x) || is_negative_integer(x))
        return NOT_A_NUMBER;
    if (is_below(x, TINY))
        return x == 0 ? with_sign(INFINITE, x) : 0x1p60 / (x * 0x1p60);

    Gamma gamma = gamma_of(is_negative(x) ? x : limit_magnitude(x, 200));
    return times_exp(wide_divide(widen(gamma.numerator), widen(gamma.denominator)).x, gamma.logarithm);
}

SHARED real2 EXPORT(lgamma_r)(real x)
{
    if (!is_finite(x))
        return (real2)(magnitude(x), to_bits(x) == INFINITY_BITS);
    if (is_zero(x) || is_negative_integer(x))
        return (real2)(INFINITE, 0);
    if (is_below(x, TINY) || !is_below(x, 0x1p60)) {
        real logarithm = EXPORT(log)(magnitude(x));
        return (real2)(is_below(x, 1) ? -logarithm : x * (logarithm - 1), with_sign(1, x));
    }

    Gamma gamma = gamma_of(x);
    real quotient = EXPORT(log)(gamma.numerator) - EXPORT(log)(magnitude(gamma.denominator));
    return (real2)(unsigned_zero(gamma.logarithm.x + (gamma.logarithm.y + quotient)), with_sign(1, gamma.denominator));
}

real EXPORT(lgamma)(real x)
{
    return EXPORT(lgamma_r)(x).x;
}
