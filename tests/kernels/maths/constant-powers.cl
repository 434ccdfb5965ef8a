// A small constant exponent, or a base of 2, needs no logarithm.
//! targets vulkan
//! run powers --global 3  float4[3]  float[]:-1.5,3,-200
//! expect out 2.25, -3.375, 5.0625, 0.35355339,  9, 27, 81, 8,  40000, -8e6, 1.6e9, 0 ulp=1
//! lacks OpFDiv
kernel void powers(global float4 *out, global const float *in)
{
    float x = in[get_global_id(0)];
    out[get_global_id(0)] = (float4)(pow(x, 2), pow(x, 3), pown(x, 4), pow(2, x));
}
