/* Half precision is computed in float and rounded once more. These are the functions for which that would be wrong.
 * Their arguments and results are floats too. */

float from_half_f32(uint bits)
{
    /* The three ones above the exponent make an infinity of an infinity, and cover the sign. */
    float normal = from_bits(bits << 13 | 0x70000000) * 0x1p-112;
    /* Without the hidden one. This is the smaller only if the exponent is 0. */
    float denormal = mad(normal, 2, -0x1p-14);
    return from_bits(min(to_bits(normal), to_bits(denormal)) | (bits << 16 & SIGN_BIT));
}

/* A shorter to_half(x, ROUND_EVEN). It counts units in the last place by an exact product. */
uint to_nearest_half_f32(float x)
{
    uint limited = is_nan(x) ? to_bits(0x1.8p16) : min(magnitude_bits(x), to_bits(0x1p16));
    uint exponent = max(limited & INFINITY_BITS, to_bits(0x1p-14)) - to_bits(0x1p-14);
    uint units = (uint)rint(from_bits(limited) * from_bits(to_bits(0x1p24) - exponent));
    return (units + (exponent >> 13)) | (to_bits(x) >> 16 & 0x8000);
}

float fma_f16(float a, float b, float c)
{
    wide sum = exact_sum(a * b, c);
    return is_finite(sum.x) ? round_to_odd(sum) : sum.x;
}

float nextafter_f16(float x, float y)
{
    return from_half_f32(to_half_f32(nextafter_f32(x, y), y > x ? ROUND_UP : ROUND_DOWN));
}

float2 fract_f16(float x)
{
    float2 result = fract_f32(x);
    return (float2)(result.x > 0x1.ffcp-1 ? 0x1.ffcp-1 : result.x, result.y);
}
