/* The binary formats of IEEE 754. */
#include <math.h>

#include "tests/accuracy/oracle.h"

const Format format_half = { .name = "half", .bits = 16, .precision = 11, .max_exponent = 15 };
const Format format_float = { .name = "float", .bits = 32, .precision = 24, .max_exponent = 127 };
const Format format_double = { .name = "double", .bits = 64, .precision = 53, .max_exponent = 1023 };

double format_decode(const Format *format, uint64_t bits)
{
    int fraction_bits = format->precision - 1, all_ones = 2 * format->max_exponent + 1;
    uint64_t hidden = UINT64_C(1) << fraction_bits, fraction = bits & (hidden - 1);
    int biased = (int)(bits >> fraction_bits) & all_ones;
    double value = fraction ? NAN : INFINITY;
    if (biased != all_ones)
        value = ldexp((double)(biased ? hidden | fraction : fraction),
                      (biased ? biased : 1) - format->max_exponent - fraction_bits);
    return bits >> (format->bits - 1) & 1 ? -value : value;
}

uint64_t format_encode(const Format *format, double value)
{
    int fraction_bits = format->precision - 1;
    uint64_t sign = (uint64_t)(signbit(value) != 0) << (format->bits - 1);
    uint64_t infinity = (uint64_t)(2 * format->max_exponent + 1) << fraction_bits;
    if (!isfinite(value))
        return sign | infinity | (isnan(value) ? infinity >> 1 : 0);
    int exponent = (int)fmax(logb(value), 1 - format->max_exponent);
    uint64_t significand = (uint64_t)ldexp(fabs(value), fraction_bits - exponent);
    return sign | (((uint64_t)(exponent + format->max_exponent - 1) << fraction_bits) + significand);
}

static double limit_range(const Format *format, double value, mpfr_rnd_t rounding)
{
    double greatest = ldexp(2 - ldexp(2, -format->precision), format->max_exponent);
    if (fabs(value) <= greatest)
        return value;
    bool away = rounding == MPFR_RNDN || rounding == (value < 0 ? MPFR_RNDD : MPFR_RNDU);
    return copysign(away ? INFINITY : greatest, value);
}

double format_round(const Format *format, mpfr_srcptr value, mpfr_rnd_t rounding)
{
    if (!mpfr_regular_p(value))
        return mpfr_get_d(value, rounding);

    long last_place = (long)fmax((double)mpfr_get_exp(value), 2 - format->max_exponent) - format->precision;
    mpfr_t scaled;
    mpfr_init2(scaled, mpfr_get_prec(value));
    mpfr_mul_2si(scaled, value, -last_place, MPFR_RNDN);
    mpfr_rint(scaled, scaled, rounding);
    double result = scalbln(mpfr_get_d(scaled, MPFR_RNDN), last_place);
    mpfr_clear(scaled);
    return limit_range(format, result, rounding);
}

double format_nearest(const Format *format, double value)
{
    if (!isfinite(value))
        return value;
    int last_place = (int)fmax(logb(value), 1 - format->max_exponent) + 1 - format->precision;
    return limit_range(format, ldexp(nearbyint(ldexp(value, -last_place)), last_place), MPFR_RNDN);
}

bool format_is_denormal(const Format *format, double value)
{
    return value != 0 && fabs(value) < ldexp(1, 1 - format->max_exponent);
}
