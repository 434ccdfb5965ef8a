// Vectors of double and half, and conversions between the three float types.
//! targets vulkan1.3+all vulkan1.1+cl_khr_fp16+cl_khr_fp64 vulkan1.3+all,bits=32
//! modes default
//! run doubles  double2[4]  0.1,-1e22
//! expect out 0.09983341664682815, 0.8522008497671888, 0.10000000149011612, -9999999778196308361216,
//!   0.09999999403953552, -9999999778196308361216, 0.1, -4 ulp=1
//! run halves  half2[6]  1.00146484375,-65520  0x1.0020000000001p0,3
//! expect out 1.001953125, -inf, 1.0009765625, -65504, 1.0009765625, 3, 2.720703125, 20.078125, 0.333740234375, 1,
//!   1.001953125, 2.998046875
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void doubles(global double2 *out, double2 x)
{
    out[0] = sin(x);
    out[1] = convert_double2(convert_float2(x));
    out[2] = convert_double2(convert_float2_rtz(x));
    out[3] = fmod(x, (double2)7);
}

kernel void halves(global half2 *out, float2 x, double2 y)
{
    half2 h = convert_half2(y);
    out[0] = convert_half2(x);
    out[1] = convert_half2_rtz(x);
    out[2] = h;
    out[3] = exp(h);
    out[4] = h / (half)3;
    out[5] = nextafter(h, (half2)2);
}
