// Saturation between every pair of signs, and each rounding mode.
//! targets opencl vulkan1.3+all
//! modes default
//! run saturate  long[32]  long[]:-300,300,0x8000000000000000,0x7fffffffffffffff
//! expect out -128,127,-128,127, 0,255,0,255, 127,127,127,127, 255,255,255,255, 0,300,0,0x7fffffffffffffff,
//!   0x7fffffffffffffff,300,0x7fffffffffffffff,0x7fffffffffffffff, 0,300,0,0, 65236,300,0,65535
//! run rounding  int[24]  float[8]  float[]:-2.5,1.5,3e9,nan  int[]:16777217,-16777219
//! expect out -2,1,0x7fffffff,0, -2,2,0x7fffffff,0, -2,2,0x7fffffff,0, -3,1,0x7fffffff,0, 0,2,255,0, -2,1,-3,2
//! expect floats 16777216,-16777220, 16777216,-16777218, 16777218,-16777218, 16777216,-16777220
kernel void saturate(global long4 *out, global const long4 *in)
{
    long4 s = *in;
    ulong4 u = as_ulong4(s);
    out[0] = convert_long4(convert_char4_sat(s));
    out[1] = convert_long4(convert_uchar4_sat(s));
    out[2] = convert_long4(convert_char4_sat(u));
    out[3] = convert_long4(convert_uchar4_sat(u));
    out[4] = as_long4(convert_ulong4_sat(s));
    out[5] = convert_long4_sat(u);
    out[6] = convert_long4(convert_uint4_sat(convert_short4(s)));
    out[7] = convert_long4(convert_int4_sat(convert_ushort4(s)));
}

kernel void rounding(global int4 *out, global float2 *floats, global const float4 *in, global const int2 *integers)
{
    float4 x = *in;
    out[0] = convert_int4_sat(x);
    out[1] = convert_int4_sat_rte(x);
    out[2] = convert_int4_sat_rtp(x);
    out[3] = convert_int4_sat_rtn(x);
    out[4] = convert_int4(convert_uchar4_sat_rte(x));
    out[5] = (int4)(convert_int2_rtz(x.xy), convert_int_rtn(x.x), convert_uint_rtp(x.y));
    floats[0] = convert_float2_rte(*integers);
    floats[1] = convert_float2_rtz(*integers);
    floats[2] = convert_float2_rtp(*integers);
    floats[3] = convert_float2_rtn(*integers);
}
