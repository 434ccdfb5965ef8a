// Integers from 2^31 on that lie just beside the midpoint of two floats.
//! run convert  float4[1]  0xc0000081,0xc000017f,0xc0000080,0xffffffff
//! expect out 0xc00001p8, 0xc00001p8, 0xc00000p8, 0x1p32
kernel void convert(global float4 *out, uint4 x)
{
    *out = convert_float4(x);
}
