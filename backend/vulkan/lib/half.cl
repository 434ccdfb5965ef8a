/* Half precision is computed in float and rounded once more. These are the functions for which that would be wrong.
 * Their arguments and results are floats too. */

float from_half_f32(uint bits)
{
    uint unsigned_bits = bits & 0x7fff;
    uint rebias = unsigned_bits >= 0x7c00 ? 255 - 31 : 127 - 15;
    float normal = from_bits((unsigned_bits << 13) + (rebias << FRACTION_BITS));
    float value = unsigned_bits < 0x400 ? (float)unsigned_bits * 0x1p-24 : normal;
    return from_bits(to_bits(value) | (bits & 0x8000) << 16);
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
