// The sign of an integer picks the instruction, scalars are splatted, and truth is -1 in a vector.
//! targets opencl vulkan1.3+all
//! modes default
//! run integers  int[32]  int[]:-7,3,0x7fffffff,1
//! expect out -7,3, 3,-7, 7,-7, 10,-10, 0x7fffffff,-1, -1,2, -2,0x7ffffffe, -1789,63747,
//!   0,3,3,1, 1,0,0,1, -7,3,3,-7, 0x1ffffff9,30,2,0x30000000
//! run floats  float[28]  int[16]  float[]:-2.5,0.25,8,nan
//! expect out 0.25,8,8,0.25, 0,1,1,1, -10,1,32,-10, 0.5,0.25,-3,0, 0.5,4,0.25,-2, 6.3125,64,5,0.25, -2,0.25,-2,0.25
//! expect truths 1,0,1,1, -1,0,0,0, 0,0,0,-1, -1,0,-1,0
//! run shuffles  int[20]  int[]:10,11,12,13,20,21,22,23  uint[]:7,0xfffffffc,9,2
//! expect out 13,10,11,12, 23,20,11,12, 13,10,11,12, 23,20,11,12, 11,10,11,10
kernel void integers(global int *out, global const int *in)
{
    int a = in[0], b = in[1];
    uint u = a, v = b;
    *out++ = min(a, b), *out++ = min(u, v);
    *out++ = max(a, b), *out++ = max(u, v);
    *out++ = abs(a), *out++ = abs(u);
    *out++ = abs_diff(a, b), *out++ = abs_diff(u, v);
    *out++ = add_sat(in[2], b), *out++ = add_sat(u, v * v);
    *out++ = mul_hi(a, b), *out++ = mul_hi(u, v);
    *out++ = hadd(a, b), *out++ = hadd(u, v);
    *out++ = upsample((char)a, (uchar)b), *out++ = upsample((uchar)a, (uchar)b);
    int4 all_four = vload4(0, in);
    vstore4(clamp(all_four, 0, b), 0, out);
    vstore4((int4)(any(all_four), all(all_four), any(b), all(a)), 1, out);
    vstore4((int4)(select((int2)b, (int2)a, all_four.xy), select(a, b, b), select(a, b, 0)), 2, out);
    vstore4((int4)(bitselect(a, b, (int)0xe0000000), clz(b), popcount(b), rotate(b, 28)), 3, out);
}

kernel void floats(global float *out, global int *truths, global const float *in)
{
    float4 x = vload4(0, in);
    float2 whole;
    int exponent;
    vstore4(fmax(x.xzzw, x.y), 0, out);
    vstore4(step(x.y, x.xyzz), 1, out);
    vstore4(ldexp(x.xyzx, 2), 2, out);
    float2 fraction = fract(x.xy, &whole);
    vstore4((float4)(fraction, whole), 3, out);
    out[16] = frexp(x.z, &exponent);
    out[17] = exponent;
    out[18] = modf(x.y - 2 + 4, out + 19), out[19] = -out[19];
    vstore4((float4)(dot(x.xy, x.xy), dot(x.z, x.z), fabs(x.x) * 2, mix(x.y, x.z, 0.0f)), 5, out);
    vstore4(clamp(x.xzxy, -2.0f, x.y), 6, out);

    vstore4((int4)(isless(x.x, x.y), isequal(x.w, x.w), isnotequal(x.w, x.w), signbit(x.x)), 0, truths);
    vstore4(isless(x, (float4)x.y), 1, truths);
    vstore4(isnan(x), 2, truths);
    vstore4(islessgreater(x, (float4)x.y), 3, truths);
}

kernel void shuffles(global int4 *out, global const int4 *in, global const uint4 *mask)
{
    out[0] = shuffle(in[0], *mask);
    out[1] = shuffle2(in[0], in[1], *mask);
    out[2] = shuffle(in[0], (uint4)(7, 0xfffffffc, 9, 2));
    out[3] = shuffle2(in[0], in[1], (uint4)(7, 0xfffffffc, 9, 2));
    out[4] = shuffle(in[0].xy, *mask);
}
