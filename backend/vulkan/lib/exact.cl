/* Functions whose results are exact: rounding to integers, and taking numbers apart. */

/* From here on every number is an integer. */
#define INTEGERS_ONLY ((real)HIDDEN_BIT)

INLINE real integer_result(real x, real rounded)
{
    return is_below(x, INTEGERS_ONLY) ? with_sign(rounded, x) : x;
}

real EXPORT(floor)(real x)
{
    return integer_result(x, floor(x));
}

real EXPORT(ceil)(real x)
{
    return integer_result(x, ceil(x));
}

real EXPORT(trunc)(real x)
{
    return integer_result(x, trunc(x));
}

real EXPORT(rint)(real x)
{
    return integer_result(x, rint(x));
}

real EXPORT(round)(real x)
{
    real whole = floor(magnitude(x));
    return integer_result(x, magnitude(x) - whole >= 0.5 ? whole + 1 : whole);
}

real2 EXPORT(modf)(real x)
{
    real whole = EXPORT(trunc)(x);
    return (real2)(with_sign(is_infinite(x) ? 0 : x - whole, x), whole);
}

real2 EXPORT(fract)(real x)
{
    real whole = EXPORT(floor)(x);
    real fraction = fmin(x - whole, from_bits(to_bits(1) - 1));
    return (real2)(is_ordinary(x) ? fraction : is_nan(x) ? x : with_sign(0, x), whole);
}

real2 EXPORT(frexp)(real x)
{
    Parts parts = take_apart(x);
    bool ordinary = is_ordinary(x);
    return (real2)(ordinary ? with_sign(significand_of(parts) * 0.5, x) : x, ordinary ? parts.exponent + 1 : 0);
}

int EXPORT(ilogb)(real x)
{
    return is_ordinary(x) ? take_apart(x).exponent : is_zero(x) ? FP_ILOGB0 : is_nan(x) ? FP_ILOGBNAN : INT_MAX;
}

real EXPORT(logb)(real x)
{
    return is_ordinary(x) ? take_apart(x).exponent : is_zero(x) ? -INFINITE : magnitude(x);
}

real EXPORT(nextafter)(real x, real y)
{
    if (is_nan(x) || is_nan(y))
        return NOT_A_NUMBER;
    if (is_zero(x))
        return is_zero(y) ? y : with_sign(from_bits(1), y);
    if (to_bits(x) == to_bits(y))
        return y;
    bool away = is_negative(x) == is_negative(y) && magnitude_bits(y) > magnitude_bits(x);
    return from_bits(away ? to_bits(x) + 1 : to_bits(x) - 1);
}

real EXPORT(fdim)(real x, real y)
{
    return is_nan(x) || is_nan(y) ? NOT_A_NUMBER : x > y ? x - y : 0;
}

real EXPORT(maxmag)(real x, real y)
{
    if (is_nan(x) || is_nan(y))
        return is_nan(x) ? y : x;
    return magnitude_bits(x) > magnitude_bits(y) || (magnitude_bits(x) == magnitude_bits(y) && is_negative(y)) ? x : y;
}

real EXPORT(minmag)(real x, real y)
{
    if (is_nan(x) || is_nan(y))
        return is_nan(x) ? y : x;
    return magnitude_bits(x) < magnitude_bits(y) || (magnitude_bits(x) == magnitude_bits(y) && is_negative(x)) ? x : y;
}

real EXPORT(sign)(real x)
{
    return is_nan(x) ? 0 : is_zero(x) ? x : with_sign(1, x);
}
