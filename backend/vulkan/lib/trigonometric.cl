/* The circular functions and their inverses. */

#define WIDE_PI ((wide)(PI_HIGH, PI_LOW))
#define WIDE_HALF_PI ((wide)(PI_HIGH / 2, PI_LOW / 2))
#define INVERSE_PI 0.31830988618379067154

/* An angle as quadrant pi / 2 + rest, where the rest is within about pi / 4 of zero. */
typedef struct Angle {
    wide rest;
    uint quadrant;
} Angle;

/* Payne and Hanek's method: of the bits of 2 / pi, three words suffice, since those before them give whole turns.
 * Returns the rest and the quadrant of a large, positive x. */
static SHARED real4 reduce_large(real x)
{
    const word table[] = { TWO_OVER_PI_WORDS };
    uint position = exponent_field(x) + BITS - 2 - FRACTION_BITS;
    word words[4] = { table[0], table[1], table[2], table[3] };
#pragma unroll
    for (uint first = 1; first + 4 <= sizeof table / sizeof(word); first++) {
#pragma unroll
        for (int i = 0; i < 4; i++)
            words[i] = position >= first * BITS ? table[first + i] : words[i];
    }
    uint shift = position % BITS;
#pragma unroll
    for (int i = 0; i < 3; i++)
        words[i] = words[i] << shift | words[i + 1] >> 1 >> (BITS - 1 - shift);

    /* x 2 / pi modulo 4, with two bits before the point. */
    word significand = (to_bits(x) & (HIDDEN_BIT - 1)) | HIDDEN_BIT;
    word carried = mul_hi(significand, words[2]);
    word low = significand * words[1] + carried;
    word high = significand * words[0] + mul_hi(significand, words[1]) + (low < carried);
    uint quadrant = (high + (SIGN_BIT >> 2)) >> (BITS - 2);

    /* No real is so near a multiple of pi / 2 that the high word vanishes. */
    bool negative = high << 2 >= SIGN_BIT;
    TwoWords rest = negate_words_if((TwoWords){ high << 2 | low >> (BITS - 2), low << 2 }, negative);
    int zeros = clz(rest.high);
    word leading = rest.high << zeros | rest.low >> 1 >> (BITS - 1 - zeros);
    const int spare = BITS - 1 - FRACTION_BITS;
    real upper = from_bits(leading >> spare | to_bits(1));
    real lower = (real)((uint)leading & ((1U << spare) - 1)) * power_of_two(1 - BITS);
    wide radians = wide_multiply((wide)(upper, lower), WIDE_HALF_PI);
    real factor = negate_if(power_of_two(-1 - zeros), negative);
    return (real4)(radians.x * factor, radians.y * factor, quadrant, 0);
}

/* For a positive x; the result means nothing unless it is finite. */
INLINE Angle reduce(real x)
{
    if (!is_below(x, SHORT_REDUCTION_LIMIT)) {
        real4 reduced = reduce_large(x);
        return (Angle){ reduced.xy, (uint)reduced.z };
    }
    /* Cody and Waite's method. Only the last product is rounded. */
    real n = rint(x * (2 * INVERSE_PI));
    wide rest = ordered_sum(mad(n, -HALF_PI_2, mad(n, -HALF_PI_1, x)), n * -HALF_PI_3);
    return (Angle){ ordered_sum(rest.x, mad(n, -HALF_PI_4, rest.y)), (uint)n };
}

/* The angle of x half turns, for a positive x; the result means nothing unless it is finite. */
INLINE Angle reduce_half_turns(real x)
{
    real turn = is_below(x, 2 * INTEGERS_ONLY) ? x - 2 * floor(0.5 * x) : 0;
    real n = rint(2 * turn);
    wide rest = wide_multiply(widen(turn - 0.5 * n), WIDE_PI);
    return (Angle){ (wide)(is_below(x, TINY) ? x * PI_HIGH : rest.x, rest.y), (uint)n };
}

INLINE wide sine_near_zero(wide x)
{
    real z = x.x * x.x;
    return ordered_sum(x.x, mad(x.x * z, POLYNOMIAL(z, SIN_TAIL), x.y));
}

INLINE wide cosine_near_zero(wide x)
{
    real z = x.x * x.x;
    wide leading = ordered_sum(1, -0.5 * z);
    return ordered_sum(leading.x, mad(z * z, POLYNOMIAL(z, COS_TAIL), leading.y - x.x * x.y));
}

/* The sine of the angle plus some quarter turns. */
INLINE real sine(Angle angle, uint quarters)
{
    uint quadrant = angle.quadrant + quarters;
    real even = sine_near_zero(angle.rest).x, odd = cosine_near_zero(angle.rest).x;
    return negate_if(quadrant & 1 ? odd : even, quadrant & 2);
}

INLINE real tangent(Angle angle)
{
    wide s = sine_near_zero(angle.rest), c = cosine_near_zero(angle.rest);
    bool odd = angle.quadrant & 1;
    real ratio = wide_divide(odd ? c : s, odd ? s : c).x;
    return odd ? -ratio : is_below(s.x, TINY) ? s.x : ratio;
}

INLINE real if_finite(real x, real result)
{
    return is_finite(x) ? result : NOT_A_NUMBER;
}

/* Each of these needs both polynomials, so one function serves all three. */
SHARED real2 EXPORT(sincos)(real x)
{
    Angle angle = reduce(magnitude(x));
    return (real2)(if_finite(x, times_sign(sine(angle, 0), x)), if_finite(x, sine(angle, 1)));
}

real EXPORT(sin)(real x)
{
    return EXPORT(sincos)(x).x;
}

real EXPORT(cos)(real x)
{
    return EXPORT(sincos)(x).y;
}

real EXPORT(tan)(real x)
{
    return if_finite(x, times_sign(tangent(reduce(magnitude(x))), x));
}

INLINE real unsigned_zero(real x)
{
    return is_zero(x) ? 0 : x;
}

SHARED real EXPORT(sinpi)(real x)
{
    return if_finite(x, times_sign(unsigned_zero(sine(reduce_half_turns(magnitude(x)), 0)), x));
}

real EXPORT(cospi)(real x)
{
    return if_finite(x, unsigned_zero(sine(reduce_half_turns(magnitude(x)), 1)));
}

real EXPORT(tanpi)(real x)
{
    Angle angle = reduce_half_turns(magnitude(x));
    real on_axis = negate_if(angle.quadrant & 1 ? INFINITE : 0, angle.quadrant & 2);
    return if_finite(x, times_sign(is_zero(angle.rest.x) ? on_axis : tangent(angle), x));
}

/* ---- Inverses ---- */

/* asin |x| up to 1/2; beyond that, half of acos |x|. */
INLINE wide arcsine_core(real x)
{
    bool small = is_below(x, 0.5);
    real z = small ? x * x : 0.5 - 0.5 * magnitude(x);
    wide root = small ? widen(magnitude(x)) : wide_sqrt(z);
    return (wide)(root.x, mad(root.x * z, POLYNOMIAL(z, ASIN_TAIL), root.y));
}

/* base - factor x, for a factor that multiplies exactly. */
INLINE real subtract_multiple(wide base, real factor, wide x)
{
    return (base.x - factor * x.x) - (factor * x.y - base.y);
}

INLINE real within_one(real x, real result)
{
    return magnitude_bits(x) <= to_bits(1) ? result : NOT_A_NUMBER;
}

SHARED real EXPORT(asin)(real x)
{
    wide core = arcsine_core(x);
    return within_one(x, with_sign(is_below(x, 0.5) ? core.x + core.y : subtract_multiple(WIDE_HALF_PI, 2, core), x));
}

SHARED real EXPORT(acos)(real x)
{
    bool small = is_below(x, 0.5);
    wide base = small ? WIDE_HALF_PI : is_negative(x) ? WIDE_PI : widen(0);
    return within_one(x, subtract_multiple(base, times_sign(small ? 1 : -2, x), arcsine_core(x)));
}

real EXPORT(asinpi)(real x)
{
    return EXPORT(asin)(x) * INVERSE_PI;
}

real EXPORT(acospi)(real x)
{
    return EXPORT(acos)(x) * INVERSE_PI;
}

/* atan(ratio) / ratio - 1, for a ratio between 0 and 1. */
INLINE real arctangent_tail(real ratio)
{
    real z = ratio * ratio;
    return z * POLYNOMIAL(z, ATAN_TAIL);
}

SHARED real EXPORT(atan)(real x)
{
    bool steep = magnitude_bits(x) > to_bits(1);
    real ratio = steep ? 1 / limit_magnitude(magnitude(x), 0x1p60) : magnitude(x);
    wide angle = (wide)(ratio, ratio * arctangent_tail(ratio));
    return is_nan(x) ? x : with_sign(steep ? subtract_multiple(WIDE_HALF_PI, 1, angle) : angle.x + angle.y, x);
}

real EXPORT(atanpi)(real x)
{
    return EXPORT(atan)(x) * INVERSE_PI;
}

/* The angle of (x, y), given that of its reflection into the first octant, in units where a half turn is as given. */
INLINE real unfold_octant(real y, real x, wide angle, wide half_turn)
{
    bool steep = magnitude_bits(y) > magnitude_bits(x);
    real turns = steep ? 0.5 : is_negative(x) ? 1 : 0;
    wide base = (wide)(turns * half_turn.x, turns * half_turn.y);
    real result = subtract_multiple(base, steep != is_negative(x) ? 1 : -1, angle);
    return is_nan(x) || is_nan(y) ? NOT_A_NUMBER : with_sign(result, y);
}

INLINE real smallest_magnitude(real x, real y)
{
    return from_bits(min(magnitude_bits(x), magnitude_bits(y)));
}

real EXPORT(atan2)(real y, real x)
{
    real small = smallest_magnitude(x, y), large = largest_magnitude(x, y);
    real factor = is_below(large, 0x1p-60) ? 0x1p60 : is_below(large, 0x1p60) ? 1 : 0.25;
    real ratio = small * factor / (large * factor);
    ratio = small == 0 ? 0 : is_infinite(large) ? is_infinite(small) : ratio;
    return unfold_octant(y, x, (wide)(ratio, ratio * arctangent_tail(ratio)), WIDE_PI);
}

/* The bound leaves no room for the device's division here. */
real EXPORT(atan2pi)(real y, real x)
{
    real small = smallest_magnitude(x, y), large = largest_magnitude(x, y);
    Parts top = take_apart(small), bottom = take_apart(large);
    real quotient = wide_divide(widen(significand_of(top)), widen(significand_of(bottom))).x;
    int exponent = max(top.exponent - bottom.exponent, -BIAS - BITS);
    real leading = scale(quotient * INVERSE_PI, exponent);
    wide angle = (wide)(leading, leading * arctangent_tail(scale(quotient, exponent)));
    if (is_zero(small) || is_infinite(large))
        angle = widen(is_infinite(small) ? 0.25 : 0);
    return unfold_octant(y, x, angle, widen(1));
}
