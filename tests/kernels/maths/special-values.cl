// NaN, infinity and the sign of zero in what SignedZeroInfNanPreserve would not cover as GLSL's instructions.
//! case values
//! targets vulkan-all
//! run extremes  float[16]  nan  -0.0  inf  2
//! expect out 2, 2, 2, 2, inf, -inf, -0.0, 1, 1, 1, nan, 1, 0, 0, 1, 1
//! run products  float[7] double[3]  inf  -1  -0.0  0.0
//! expect out nan, nan, -0.0, nan, nan, -0.0, 0.0
//! expect wide nan, -0.0, 0.0
//! run sums  float[10]  inf  -1  -0.0
//! expect out nan, nan, inf, 0.0, -0.0, nan, nan, -inf, 0.0, 0.0
//! run choices --global 2  float[4]  int[]:0,1
//! expect out 0.0, -1, -1, 0.0
//! case instructions
//! targets vulkan1.1+all
//! has NMax
//! has NClamp

kernel void extremes(global float *out, float nan, float minus_zero, float infinity, float two)
{
    out[0] = fmax(nan, two);
    out[1] = fmax(two, nan);
    out[2] = fmin(nan, two);
    out[3] = fmin(two, nan);
    out[4] = fmax(nan, infinity);
    out[5] = fmin(-infinity, nan);
    out[6] = fmax(minus_zero, -two);
    out[7] = fmax(nan, 1.0f);
    out[8] = fmin(1.0f, nan);
    out[9] = clamp(nan, 1.0f, two);
    out[10] = fmax(nan, nan);
    out[11] = clamp(two, 0.0f, 1.0f);
    // A driver may take any of these for one saturating instruction.
    out[12] = clamp(nan, 0.0f, 1.0f);
    out[13] = fmin(fmax(nan, 0.0f), 1.0f);
    out[14] = fmax(fmin(nan, 1.0f), 0.0f);
    out[15] = clamp(infinity, 0.0f, 1.0f);
}

kernel void products(global float *out, global double *wide, float infinity, float negative, float minus_zero,
                     float zero)
{
    out[0] = dot((float4)(infinity, negative, 1, 2), (float4)(0, 1, 1, 1));
    out[1] = infinity * zero + negative;
    out[2] = negative * zero + minus_zero;
    out[3] = infinity * 0 + negative;
    vstore2((float2)(-infinity, negative) * 0, 2, out);
    out[6] = negative * -0.0f;
    wide[0] = (double)infinity * 0;
    wide[1] = negative * 1e300 * 0;
    wide[2] = negative * 1e-300 * -0.0;
}

kernel void sums(global float *out, float infinity, float negative, float minus_zero)
{
    out[0] = dot((float4)(infinity, negative, 1, 2), (float4)(0, negative, negative, negative));
    out[1] = infinity * negative + infinity;
    out[2] = infinity * infinity + negative;
    out[3] = minus_zero * 2 + 0.0f;
    out[4] = minus_zero * 1 + minus_zero;
    vstore2((float2)(infinity, 0) * (float2)(0, infinity) + negative, 0, out + 5);
    out[7] = dot((float2)(infinity, 1), (float2)(negative, minus_zero));
    out[8] = minus_zero + 0.0f;
    out[9] = 0.0f - minus_zero * negative;
}

kernel void choices(global float *out, global const int *in)
{
    size_t i = get_global_id(0);
    out[2 * i] = in[i] ? -1.0f : 0.0f;
    out[2 * i + 1] = in[i] > 0 ? 0.0f : -1.0f;
}
