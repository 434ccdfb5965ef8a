// Conversions of vectors, with each rounding mode and with saturation.
//! run to_integers  int4[5]  float4[]:2.5,-3.5,3e9,nan
//! expect out 2, -4, 2147483647, 0,  3, 0, 255, 0,  2, -4, 32767, 0,  2, 0, -1294967296, _,  3, -3, 2, -4
//! run to_floats  float4[5]  int4[]:16777217,-16777219,2147483647,-2147483648
//! expect out 16777216, -16777220, 0x1p31, -0x1p31,  16777216, -16777218, 0x1.fffffep30, -0x1p31,
//!   16777218, -16777218, 0x1p31, -0x1p31,  16777216, -16777220, 0x1.fffffep30, -0x1p31,
//!   16777216, 0x1.fffffep63, 0x1.fffffep30, 0x1.fffffep63
//! run round_trip  int[1]  16777217
//! expect out 16777216

kernel void round_trip(global int *out, int n)
{
    *out = (int)(float)n;
}

kernel void to_integers(global int4 *out, global const float4 *in)
{
    float4 x = *in;
    out[0] = convert_int4_sat_rte(x);
    out[1] = convert_int4(convert_uchar4_sat_rtp(x));
    out[2] = convert_int4(convert_short4_sat_rtn(x));
    out[3] = as_int4(convert_uint4_sat(x));
    out[4] = (int4)(convert_int2_rtp(x.xy), convert_int2_rtn(x.xy));
}

kernel void to_floats(global float4 *out, global const int4 *in)
{
    int4 n = *in;
    out[0] = convert_float4_rte(n);
    out[1] = convert_float4_rtz(n);
    out[2] = convert_float4_rtp(n);
    out[3] = convert_float4_rtn(n);
    out[4] = convert_float4_rtz(as_ulong4(convert_long4(n)));
}
