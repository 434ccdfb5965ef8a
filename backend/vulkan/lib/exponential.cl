/* Exponentials, logarithms, powers and the hyperbolic functions. */

#define LOG2_E 1.44269504088896340736
#define LN_2 0.69314718055994530942

/* Past this every exponential has overflowed or vanished, and scale() can still say so. */
#define EXPONENT_LIMIT ((real)BIAS)

/* 2^exponent (1 + fraction), where the fraction is between -0.3 and 0.42. */
typedef struct Exponential {
    real fraction;
    int exponent;
} Exponential;

/* NaN becomes -limit. */
INLINE real limit_magnitude(real x, real limit)
{
    return min(max(x, -limit), limit);
}

/* exp(high + low) - 1, for a sum within log(2) / 2 of zero and a small `low`. */
INLINE real expm1_reduced(real high, real low)
{
    real x = high + low;
    return high + mad(x * x, POLYNOMIAL(x, EXP_TAIL), low);
}

/* Of high + low, for a `high` within EXPONENT_LIMIT. A `low` of -0.0 costs nothing. */
INLINE Exponential exponential(real high, real low)
{
    real n = rint(high * LOG2_E);
    return (Exponential){ expm1_reduced(mad(n, -LN2_HIGH, high), low - n * LN2_LOW), (int)n };
}

INLINE real exponential_value(Exponential e)
{
    return scale(1 + e.fraction, e.exponent);
}

/* factor exp(x), without overflow or underflow on the way. */
INLINE real times_exp(real factor, wide x)
{
    Exponential e = exponential(limit_magnitude(x.x, EXPONENT_LIMIT), is_below(x.x, EXPONENT_LIMIT) ? x.y : 0);
    return scale(factor * (1 + e.fraction), e.exponent);
}

real EXPORT(exp)(real x)
{
    real result = exponential_value(exponential(limit_magnitude(x, EXPONENT_LIMIT), -0.0));
    return is_nan(x) ? x : result;
}

real EXPORT(exp2)(real x)
{
    real limited = limit_magnitude(x, 1.5 * EXPONENT_LIMIT);
    real n = rint(limited);
    real result = exponential_value((Exponential){ expm1_reduced((limited - n) * LN_2, -0.0), (int)n });
    return is_nan(x) ? x : result;
}

real EXPORT(exp10)(real x)
{
    real limited = limit_magnitude(x, 0.4 * EXPONENT_LIMIT);
    real n = rint(limited * 3.32192809488736234787);
    real rest = mad(n, -LOG10_2_HIGH, limited);
    /* The parts of log 10 are 2 and the remainder. */
    real low = rest * 0.30258509299404568402 - n * (LOG10_2_LOW * 2.30258509299404568402);
    real result = exponential_value((Exponential){ expm1_reduced(2 * rest, low), (int)n });
    return is_nan(x) ? x : result;
}

/* Below this, f(x) = x + O(x^2) rounds to x. */
#define TINY power_of_two(-FRACTION_BITS - 2)

real EXPORT(expm1)(real x)
{
    Exponential e = exponential(limit_magnitude(x, EXPONENT_LIMIT), -0.0);
    real unit = power_of_two(-clamp(e.exponent, -BITS, BITS));
    real result = scale((1 - unit) + e.fraction, max(e.exponent, -BITS));
    return is_nan(x) || is_below(x, TINY) ? x : result;
}

/* ---- Logarithms ---- */

/* 2^exponent (1 + fraction), where 1 + fraction is between the roots of 1/2 and of 2. */
typedef struct Centred {
    real fraction, exponent;
} Centred;

/* For a positive, ordinary x. */
INLINE Centred centre(real x)
{
    word least = to_bits(0.70710678118654752440);
    word moved = normal_bits(to_bits(x)) + (to_bits(1) - least);
    int exponent = (int)(moved >> FRACTION_BITS) - normal_bias(to_bits(x));
    return (Centred){ from_bits((moved & (HIDDEN_BIT - 1)) + least) - 1, exponent };
}

/* fraction - log(1 + fraction). The quotient's error only touches this smaller term. */
INLINE real log_shortfall(real fraction)
{
    real s = fraction / (2 + fraction);
    real z = s * s;
    return s * mad(-z, POLYNOMIAL(z, LOG_TAIL), fraction);
}

INLINE real log_centred(Centred c, real correction)
{
    return mad(c.exponent, LN2_HIGH, c.fraction - (log_shortfall(c.fraction) - mad(c.exponent, LN2_LOW, correction)));
}

INLINE real log_result(real x, real logarithm)
{
    real special = is_zero(x) ? -INFINITE : is_negative(x) ? NOT_A_NUMBER : x;
    return is_ordinary_and_positive(x) ? logarithm : special;
}

SHARED real EXPORT(log)(real x)
{
    return log_result(x, log_centred(centre(x), -0.0));
}

real EXPORT(log2)(real x)
{
    Centred c = centre(x);
    real rest = c.fraction * 0.44269504088896340736 - log_shortfall(c.fraction) * LOG2_E;
    return log_result(x, c.exponent + (c.fraction + rest));
}

real EXPORT(log10)(real x)
{
    Centred c = centre(x);
    real rest = c.fraction * -0.06570551809674817235 - log_shortfall(c.fraction) * 0.43429448190325182765;
    return log_result(x, c.exponent * LOG10_2_HIGH + (0.5 * c.fraction + mad(c.exponent, LOG10_2_LOW, rest)));
}

SHARED real EXPORT(log1p)(real x)
{
    wide sum = exact_sum(1, x);
    Centred c = centre(sum.x);
    real correction = is_below(x, 0x1p60) ? sum.y / sum.x : 0;
    if (c.exponent == 0) {
        c.fraction = x;
        correction = 0;
    }
    return is_below(x, TINY) ? x : log_result(sum.x, log_centred(c, correction));
}

/* For a positive, ordinary x. A power multiplies the error by up to BIAS log 2, so double needs more care. */
static SHARED wide wide_log(real x)
{
    Centred c = centre(x);
    wide s = wide_divide(widen(c.fraction), ordered_sum(2, c.fraction));
    real z = s.x * s.x;
    real higher_terms = z * POLYNOMIAL(z, WIDE_LOG_TAIL);
#if BITS == 32
    wide tail = widen(s.x * z * (TWO_THIRDS_HIGH + higher_terms));
#else
    wide cube = wide_multiply(wide_multiply(s, s), s);
    wide tail = wide_multiply(cube, ordered_sum(TWO_THIRDS_HIGH, TWO_THIRDS_LOW + higher_terms));
#endif
    wide series = ordered_sum(2 * s.x, tail.x);
    wide sum = ordered_sum(c.exponent * LN2_HIGH, series.x);
    return ordered_sum(sum.x, sum.y + (series.y + mad(2, s.y, tail.y)) + c.exponent * LN2_LOW);
}

/* ---- Powers ---- */

/* |x| to a power that is not zero, given the logarithm of the result. That is unused if x is not ordinary. */
INLINE real power_magnitude(real x, bool negative_power, wide logarithm)
{
    real result = times_exp(1, logarithm);
    return is_ordinary(x) ? result : is_zero(x) == negative_power ? INFINITE : 0;
}

INLINE real real_power_magnitude(real x, real y)
{
    /* So large a power of anything but 1 is out of range, and an infinite one acts likewise. */
    real limited = limit_magnitude(y, power_of_two(FRACTION_BITS + 16));
    return power_magnitude(x, is_negative(y), wide_multiply(wide_log(magnitude(x)), widen(limited)));
}

INLINE bool is_integer(real x)
{
    return !is_below(x, INTEGERS_ONLY) || floor(x) == x;
}

/* Gives the power of |x| the sign, or the NaN, of the power of x. */
INLINE real signed_power(real x, real y, real result)
{
    if (!is_negative(x))
        return result;
    if (!is_integer(y))
        return is_ordinary(x) ? NOT_A_NUMBER : result;
    return negate_if(result, !is_integer(0.5 * y));
}

real EXPORT(pow)(real x, real y)
{
    real result = signed_power(x, y, real_power_magnitude(x, y));
    return y == 0 || to_bits(x) == to_bits(1) ? 1 : is_nan(x) || is_nan(y) ? NOT_A_NUMBER : result;
}

real EXPORT(powr)(real x, real y)
{
    bool undefined = to_bits(x) > SIGN_BIT || is_nan(x) || is_nan(y) || (y == 0 && !is_ordinary(x)) ||
                     (to_bits(x) == to_bits(1) && is_infinite(y));
    real result = real_power_magnitude(x, y);
    return undefined ? NOT_A_NUMBER : result;
}

INLINE wide wide_from_int(int n)
{
    return exact_sum(n & ~0xff, n & 0xff);
}

real EXPORT(pown)(real x, int n)
{
    real result = power_magnitude(x, n < 0, wide_multiply(wide_log(magnitude(x)), wide_from_int(n)));
    return n == 0 ? 1 : is_nan(x) ? x : negate_if(result, is_negative(x) && (n & 1));
}

real EXPORT(rootn)(real x, int n)
{
    real result = power_magnitude(x, n < 0, wide_divide(wide_log(magnitude(x)), wide_from_int(n)));
    bool undefined = n == 0 || is_nan(x) || (to_bits(x) > SIGN_BIT && !(n & 1));
    return undefined ? NOT_A_NUMBER : negate_if(result, is_negative(x) && (n & 1));
}

#if BITS == 32
/* With the accuracy of -cl-fast-relaxed-math. */
real EXPORT(relaxed_pow)(real x, real y)
{
    real result = x == 0 ? (y < 0 ? INFINITE : 0) : exp2(y * log2(magnitude(x)));
    return y == 0 ? 1 : signed_power(x, y, result);
}
#endif

/* ---- Hyperbolic functions ---- */

/* (exp |x| + sign exp -|x|) / 2 */
INLINE real half_exp_sum(real x, real sign)
{
    Exponential e = exponential(limit_magnitude(magnitude(x), EXPONENT_LIMIT), -0.0);
    real growing = scale(1 + e.fraction, e.exponent - 1);
    return is_nan(x) ? x : growing + 0.25 * sign / limit_magnitude(growing, 0x1p60);
}

real EXPORT(sinh)(real x)
{
    real z = x * x;
    return with_sign(is_below(x, 1) ? x + x * z * POLYNOMIAL(z, SINH_TAIL) : half_exp_sum(x, -1), x);
}

real EXPORT(cosh)(real x)
{
    return is_below(x, TINY) ? 1 : half_exp_sum(x, 1);
}

real EXPORT(tanh)(real x)
{
    real z = x * x;
    if (is_below(x, 0.625))
        return with_sign(x + x * z * POLYNOMIAL(z, TANH_TAIL), x);
    Exponential e = exponential(2 * limit_magnitude(magnitude(x), 20), -0.0);
    return is_nan(x) ? x : with_sign(1 - 2 / ((1 + e.fraction) * power_of_two(e.exponent) + 1), x);
}

/* From here on asinh x and acosh x round as log 2x does. */
#define HUGE_ARGUMENT power_of_two(FRACTION_BITS + 3)

INLINE real inverse_hyperbolic(real x, real log1p_argument)
{
    bool huge = !is_below(x, HUGE_ARGUMENT);
    return EXPORT(log1p)(huge ? x : log1p_argument) + (huge ? LN_2 : 0);
}

real EXPORT(asinh)(real x)
{
    real a = magnitude(x), z = a * a;
    return with_sign(inverse_hyperbolic(a, a + z / (1 + wide_sqrt(1 + z).x)), x);
}

real EXPORT(acosh)(real x)
{
    real excess = x - 1;
    real result = inverse_hyperbolic(x, excess + wide_sqrt(mad(excess, excess, 2 * excess)).x);
    return is_negative(x) || is_below(x, 1) ? NOT_A_NUMBER : result;
}

real EXPORT(atanh)(real x)
{
    real a = magnitude(x);
    real result = 0.5 * EXPORT(log1p)(2 * a + 2 * a * a / (1 - a));
    return with_sign(is_below(x, 1) ? result : to_bits(a) == to_bits(1) ? INFINITE : NOT_A_NUMBER, x);
}
