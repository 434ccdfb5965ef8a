/* Square and cube roots, and the lengths of vectors. */

/* One of Newton's steps, a little short of its length: it then leaves a correctly rounded root as it is. The step is
 * only as large as the root if the device flushed x in one of the two instructions. */
INLINE real positive_sqrt(real x)
{
    real root = sqrt(x);
    real step = x / root - root;
    return is_below(step, root) ? mad(step, 0.49, root) : root;
}

real EXPORT(sqrt)(real x)
{
    real root = positive_sqrt(x);
    return is_ordinary_and_positive(x) ? root : to_bits(x) > SIGN_BIT ? NOT_A_NUMBER : x;
}

real EXPORT(rsqrt)(real x)
{
    real root = rsqrt(x);
    /* The difference exchanges zero and infinity, and leaves NaN a NaN. */
    real special = to_bits(x) > SIGN_BIT ? NOT_A_NUMBER : from_bits(INFINITY_BITS - to_bits(x));
    return is_ordinary_and_positive(x) ? root : special;
}

real EXPORT(cbrt)(real x)
{
    Parts parts = take_apart(x);
    uint offset_exponent = parts.exponent + 3 * BIAS;
    uint third = offset_exponent / 3, rest = offset_exponent - 3 * third;
    real significand = significand_of(parts);
    real root_of_rest = rest == 0 ? 1 : rest == 1 ? 1.2599210498948732 : 1.5874010519681994;

    /* The estimate is so short that its cube is exact. The series is that of cbrt(1 + error). */
    real estimate = shorten(POLYNOMIAL(significand, CUBE_ROOT) * root_of_rest, (FRACTION_BITS + 1) / 3);
    real cube = estimate * estimate * estimate;
    real error = (significand * power_of_two(rest) - cube) / cube;
    real root = estimate + estimate * error * POLYNOMIAL(error, 1.0 / 3, -1.0 / 9, 5.0 / 81, -10.0 / 243);
    return is_ordinary(x) ? with_sign(root * power_of_two((int)third - BIAS), x) : x;
}

/* ---- Lengths. Vectors are padded with zeros to four lanes, and scaled so that no square leaves the range. ---- */

INLINE real largest_magnitude(real x, real y)
{
    return from_bits(max(magnitude_bits(x), magnitude_bits(y)));
}

INLINE int scaling_exponent(real largest)
{
    return clamp(exponent_field(largest), 1 - BIAS, BIAS - 1);
}

INLINE real sum_of_squares(real x, real y, real z, real w)
{
    return mad(x, x, y * y) + mad(z, z, w * w);
}

real EXPORT(hypot)(real x, real y)
{
    real largest = largest_magnitude(x, y);
    int exponent = scaling_exponent(largest);
    real a = x * power_of_two(-exponent), b = y * power_of_two(-exponent);
    real result = wide_sqrt(mad(a, a, b * b)).x * power_of_two(exponent);
    return is_infinite(x) || is_infinite(y) ? INFINITE : is_nan(largest) ? largest : result;
}

/* Whether no square in this sum has overflowed, and those that have underflowed do not matter. */
INLINE bool is_moderate(real square)
{
    word least = to_bits(power_of_two(FRACTION_BITS + 8 - BIAS));
    return to_bits(square) - least < to_bits(power_of_two(BIAS)) - least;
}

real EXPORT(length)(real x, real y, real z, real w)
{
    real square = sum_of_squares(x, y, z, w), unit = 1;
    if (!is_moderate(square)) {
        real largest = largest_magnitude(largest_magnitude(x, y), largest_magnitude(z, w));
        int exponent = scaling_exponent(largest);
        real factor = power_of_two(-exponent);
        square = sum_of_squares(x * factor, y * factor, z * factor, w * factor);
        unit = !is_finite(largest) ? largest : square == 0 ? 0 : power_of_two(exponent);
        square = is_ordinary(unit) ? square : 1;
    }
    return positive_sqrt(square) * unit;
}

/* Beside an infinity, every finite lane counts as zero. */
INLINE real scale_lane(real x, real largest)
{
    return is_infinite(largest) ? with_sign(is_infinite(x), x) : x * power_of_two(-scaling_exponent(largest));
}

real4 EXPORT(normalize)(real x, real y, real z, real w)
{
    real square = sum_of_squares(x, y, z, w);
    if (is_moderate(square))
        return (real4)(x, y, z, w) * rsqrt(square);

    real largest = largest_magnitude(largest_magnitude(x, y), largest_magnitude(z, w));
    real4 scaled = { scale_lane(x, largest), scale_lane(y, largest), scale_lane(z, largest), scale_lane(w, largest) };
    square = sum_of_squares(scaled.x, scaled.y, scaled.z, scaled.w);
    return scaled * (is_nan(largest) ? largest : square == 0 ? 1 : rsqrt(square));
}
