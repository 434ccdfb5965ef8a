/* Results that are rounded once, in integer arithmetic: conversions to narrower types, ldexp, fma and remainders. They
 * keep denormals and round as asked whatever the device does. */

/* As SPIR-V numbers them. */
typedef enum Rounding { ROUND_EVEN, ROUND_ZERO, ROUND_UP, ROUND_DOWN } Rounding;

typedef struct Format {
    int bits, fraction_bits, bias;
} Format;

#define HALF_FORMAT ((Format){ 16, 10, 15 })
#define FLOAT_FORMAT ((Format){ 32, 23, 127 })
#define REAL_FORMAT ((Format){ BITS, FRACTION_BITS, BIAS })

/* Where a significand that awaits rounding has its leading one. Its lowest bit stands for all that was cut off. */
#define LEAD (BITS - 2)

/* The encoding of significand 2^(exponent - LEAD). The significand may lack its leading one only if it underflows. */
INLINE word encode(Format format, Rounding rounding, bool negative, word significand, int exponent)
{
    int biased = exponent + format.bias;
    int shift = LEAD - format.fraction_bits + max(1 - biased, 0);
    if (shift >= BITS) {
        significand = significand != 0;
        shift = BITS - 1;
    }

    bool away = rounding == (negative ? ROUND_DOWN : ROUND_UP);
    word cut = ((word)1 << shift) - 1;
    word increment = rounding == ROUND_EVEN ? cut / 2 + (significand >> shift & 1) : away ? cut : 0;
    word bits = ((word)max(biased - 1, 0) << format.fraction_bits) + ((significand + increment) >> shift);

    word infinity = (word)(2 * format.bias + 1) << format.fraction_bits;
    if (biased > 2 * format.bias)
        bits = rounding == ROUND_EVEN || away ? infinity : infinity - 1;
    return negative ? bits | (word)1 << (format.bits - 1) : bits;
}

/* The real nearest to integer 2^exponent, for an integer below SIGN_BIT. */
static SHARED real nearest(word integer, int exponent, real sign)
{
    int shift = clz(integer | 1) - 1;
    word bits = encode(REAL_FORMAT, ROUND_EVEN, false, integer << shift, exponent + LEAD - shift);
    return times_sign(from_bits(integer == 0 ? 0 : bits), sign);
}

INLINE uint narrow(Format format, Rounding rounding, real x)
{
    word fraction = to_bits(x) & (HIDDEN_BIT - 1);
    word significand = magnitude_bits(x) < HIDDEN_BIT ? fraction : fraction | HIDDEN_BIT;
    significand <<= LEAD - FRACTION_BITS;
    uint bits =
        (uint)encode(format, is_finite(x) ? rounding : ROUND_EVEN, is_negative(x), significand, exponent_field(x));
    return is_nan(x) ? bits | 1U << (format.fraction_bits - 1) : bits;
}

uint EXPORT(to_half)(real x, Rounding rounding)
{
    return narrow(HALF_FORMAT, rounding, x);
}

#if BITS == 64
uint EXPORT(to_float)(real x, Rounding rounding)
{
    return narrow(FLOAT_FORMAT, rounding, x);
}
#endif

real EXPORT(ldexp)(real x, int n)
{
    Parts parts = take_apart(x);
    int biased = parts.exponent + BIAS + min(max(n, -4 * BIAS), 4 * BIAS);
    /* Only a denormal result loses bits. */
    int lost = min(max(1 - biased, 0), FRACTION_BITS + 2);
    word increment = ((word)1 << lost) - 1 + (parts.significand >> lost & 1);
    word bits =
        ((word)min(max(biased - 1, 0), 2 * BIAS) << FRACTION_BITS) + ((2 * parts.significand + increment) >> 1 >> lost);
    return is_ordinary(x) ? times_sign(from_bits(min(bits, INFINITY_BITS)), x) : x;
}

/* ---- fma ---- */

typedef struct TwoWords {
    word high, low;
} TwoWords;

/* The lowest bit of the result records whether any was lost. */
INLINE TwoWords shift_right_sticky(TwoWords x, int count)
{
    count = min(count, 2 * BITS - 1);
    if (count >= BITS)
        x = (TwoWords){ 0, x.high | (x.low != 0) };
    count &= BITS - 1;
    word lost = x.low << 1 << (BITS - 1 - count);
    return (TwoWords){ x.high >> count, x.high << 1 << (BITS - 1 - count) | x.low >> count | (lost != 0) };
}

INLINE TwoWords negate_words_if(TwoWords x, bool condition)
{
    return condition ? (TwoWords){ ~x.high + (x.low == 0), -x.low } : x;
}

static SHARED real fma_in_integers(real a, real b, real c)
{
    /* The sign stands in for an ordinary factor, which the device might flush. */
    if (!is_ordinary(a) || !is_ordinary(b) || !is_finite(c)) {
        real product = (is_ordinary(a) ? with_sign(1, a) : a) * (is_ordinary(b) ? with_sign(1, b) : b);
        return is_zero(product) && !is_zero(c) ? c : product + c;
    }

    Parts x = take_apart(a), y = take_apart(b), z = take_apart(c);
    word left = x.significand << (LEAD - FRACTION_BITS), right = y.significand << (LEAD - FRACTION_BITS);
    int product_exponent = x.exponent + y.exponent;
    int addend_exponent = is_zero(c) ? product_exponent : z.exponent;
    int exponent = max(product_exponent, addend_exponent);

    /* Both terms have their unit at bit LEAD - 2 of the high word. */
    TwoWords product = { mul_hi(left, right), left * right };
    TwoWords addend = { is_zero(c) ? 0 : z.significand << (LEAD - 2 - FRACTION_BITS), 0 };
    bool product_leads = product_exponent == exponent;
    real product_sign = times_sign(a, b);
    TwoWords kept = product_leads ? product : addend;
    TwoWords moved = shift_right_sticky(product_leads ? addend : product, (int)abs(product_exponent - addend_exponent));
    moved = negate_words_if(moved, is_negative(product_sign) != is_negative(c));

    TwoWords sum = { kept.high + moved.high, kept.low + moved.low };
    sum.high += sum.low < kept.low;
    bool crossed_zero = sum.high >= SIGN_BIT;
    sum = negate_words_if(sum, crossed_zero);
    if ((sum.high | sum.low) == 0)
        return 0;

    int excess = BITS + 1 - clz(sum.high);
    real sign = negate_if(product_leads ? product_sign : c, crossed_zero);
    return nearest(shift_right_sticky(sum, excess).low, exponent - (LEAD - 2) - BITS + excess, sign);
}

/* If inexact, the neighbour whose last bit is set. Rounding that again gives what one rounding would have. */
INLINE real round_to_odd(wide x)
{
    word truncated = to_bits(x.x) - (is_negative(x.x) != is_negative(x.y));
    return is_zero(x.y) ? x.x : from_bits(truncated | 1);
}

INLINE bool is_zero_or_within(real x, int exponent)
{
    word least = to_bits(power_of_two(-exponent));
    return is_zero(x) || magnitude_bits(x) - least < to_bits(power_of_two(exponent)) - least;
}

/* Where no partial result can leave the normal range this is Boldo and Melquiond's emulation. */
static SHARED real emulated_fma(real a, real b, real c)
{
    const int limit = BIAS / 2 - FRACTION_BITS - 1;
    if (!(is_zero_or_within(a, limit) && is_zero_or_within(b, limit) && is_zero_or_within(c, 2 * limit)))
        return fma_in_integers(a, b, c);

    wide product = exact_product(a, b);
    wide sum = exact_sum(product.x, c);
    real rest = round_to_odd(exact_sum(sum.y, product.y));
    return is_zero(rest) ? sum.x : sum.x + rest;
}

/* GLSL.std.450 promises that every Fma with NoContraction has the same precision, so one decides for all. This product
 * lies half way between two reals, and only a sum that is rounded once goes up. For double the addend is a denormal,
 * which only running can show that the device keeps. */
INLINE bool device_fuses(void)
{
    word sign = (word)probe_bit(BITS == 64) << (BITS - 1);
    word a = to_bits(1) + (HIDDEN_BIT >> 12), b = to_bits(1) + (1 << 11), tiny = BITS == 32 ? HIDDEN_BIT : 1;
    real sum = mad(from_bits(a | sign), from_bits(b), from_bits(tiny | sign));
    return magnitude_bits(sum) == a + b - to_bits(1) + 1;
}

real EXPORT(fma)(real a, real b, real c)
{
    return device_fuses() ? mad(a, b, c) : emulated_fma(a, b, c);
}

/* ---- Remainders ---- */

typedef struct Division {
    word quotient, remainder; /* only the low bits of the quotient */
} Division;

/* A signed integer below 4 HIDDEN_BIT, roughly, in a unit that depends only on BITS. */
INLINE float estimate(word integer)
{
    return (int)(integer >> (BITS == 32 ? 0 : 25));
}

/* Of dividend 2^shift by a divisor from HIDDEN_BIT to 4 HIDDEN_BIT, for a dividend below 2 HIDDEN_BIT. Each digit is
 * estimated so closely that the remainder, of either sign, stays below the divisor; its wrapped value is the true one.
 */
INLINE Division divide_shifted(word dividend, int shift, word divisor)
{
    const int digit_bits = 18;
    float reciprocal = 1 / estimate(divisor);
    word quotient = 0, remainder = dividend;
    do {
        int step = min(shift, digit_bits);
        word digit = (int)rint(estimate(remainder) * as_float(as_int(reciprocal) + (step << 23)));
        quotient = (quotient << step) + digit;
        remainder = (remainder << step) - digit * divisor;
        shift -= step;
    } while (shift > 0);
    bool overshot = remainder >= SIGN_BIT;
    return (Division){ quotient - overshot, overshot ? remainder + divisor : remainder };
}

INLINE bool has_remainder(real x, real y)
{
    return is_finite(x) && !is_nan(y) && !is_zero(y);
}

/* |x| = integer 2^doublings times the least denormal. */
typedef struct Units {
    word integer;
    int doublings;
} Units;

INLINE Units in_units(real x)
{
    int doublings = max((int)(magnitude_bits(x) >> FRACTION_BITS), 1) - 1;
    return (Units){ magnitude_bits(x) - ((word)doublings << FRACTION_BITS), doublings };
}

/* How far the leading one of an integer is below HIDDEN_BIT. */
INLINE int leading_room(word integer)
{
    return BITS == 32 ? FRACTION_BITS - exponent_field(integer) : clz(integer | 1) - (BITS - 1 - FRACTION_BITS);
}

real EXPORT(fmod)(real x, real y)
{
    if (magnitude_bits(y) - 1 >= (is_finite(x) ? magnitude_bits(x) : 0))
        return has_remainder(x, y) ? x : NOT_A_NUMBER;

    Units dividend = in_units(x), divisor = in_units(y);
    int spare = leading_room(divisor.integer);
    int shift = dividend.doublings - divisor.doublings + spare;
    word remainder = divide_shifted(dividend.integer, shift, divisor.integer << spare).remainder >> spare;
    int room = min(leading_room(remainder), divisor.doublings);
    word bits = (remainder << room) + ((word)(divisor.doublings - room) << FRACTION_BITS);
    return times_sign(from_bits(remainder == 0 ? 0 : bits), x);
}

SHARED real2 EXPORT(remquo)(real x, real y)
{
    if (!has_remainder(x, y))
        return (real2)(NOT_A_NUMBER, 0);
    Parts dividend = take_apart(x), divisor = take_apart(y);
    int shift = dividend.exponent - divisor.exponent + 1;
    if (is_zero(x) || is_infinite(y) || shift < 0)
        return (real2)(x, 0);

    /* In units of half the divisor's last place. */
    word modulus = 2 * divisor.significand;
    Division division = divide_shifted(dividend.significand, shift, modulus);
    bool round_up = division.remainder + (division.quotient & 1) > divisor.significand;
    word remainder = round_up ? modulus - division.remainder : division.remainder;
    real quotient = ((uint)division.quotient + round_up) & 0x7f;
    return (real2)(nearest(remainder, divisor.exponent - FRACTION_BITS - 1, negate_if(x, round_up)),
                   times_sign(times_sign(quotient, x), y));
}

real EXPORT(remainder)(real x, real y)
{
    return EXPORT(remquo)(x, y).x;
}

#if BITS == 32
/* ---- For -cl-fp32-correctly-rounded-divide-sqrt ---- */

real EXPORT(exact_divide)(real x, real y)
{
    if (!is_ordinary(x) || !is_ordinary(y))
        return (is_ordinary(x) ? with_sign(1, x) : x) / (is_ordinary(y) ? with_sign(1, y) : y);

    const int shift = FRACTION_BITS + 4;
    Parts dividend = take_apart(x), divisor = take_apart(y);
    Division division = divide_shifted(dividend.significand, shift, divisor.significand);
    return nearest(division.quotient | (division.remainder != 0), dividend.exponent - divisor.exponent - shift,
                   times_sign(x, y));
}

real EXPORT(exact_sqrt)(real x)
{
    if (!is_ordinary_and_positive(x))
        return to_bits(x) > SIGN_BIT ? NOT_A_NUMBER : x;

    /* The integer root of the significand, shifted. The estimate is so near that the wrapped residual is the true one.
     */
    Parts parts = take_apart(x);
    int odd = parts.exponent & 1;
    word square = parts.significand << (FRACTION_BITS + odd);
    real estimate = wide_sqrt(significand_of(parts) * (1 + odd)).x;
    word root = (word)(estimate * (real)HIDDEN_BIT);
    int residual = (int)(square - root * root);
    root += (residual > (int)root) - (residual <= -(int)root);
    return (real)root * power_of_two((parts.exponent >> 1) - FRACTION_BITS);
}
#endif
