// vload_half and vstore_half need no half type, keep denormals and round as they are told.
//! case relaxed
//! options -cl-fast-relaxed-math
//! targets vulkan
//! has UnpackHalf2x16
//! run load  float[12]  ushort[]:0,0x4000,0xc200,0x3555,0x400,0x3c00,0xfbff,0x7bff,0x3800
//! expect out 0, 2, -3, 0x1.554p-2, 0x1p-14, 1, -65504, 65504, 0.5, 0x1p-14, 1, -65504
//! case exact
//! lacks UnpackHalf2x16
//! lacks OpCapability Float16$
//! run store  ushort[24]  float[]:1.00048828125,-1.0015,65520,-1e-8,0x1.8p-24,nan
//! expect out 0x3c00, 0xbc02, 0x7c00, 0x8000, 0x0002, _,
//!   0x3c00, 0xbc01, 0x7bff, 0x8000, 0x0001, _,
//!   0x3c01, 0xbc01, 0x7c00, 0x8000, 0x0002, _,
//!   0x3c00, 0xbc02, 0x7bff, 0x8001, 0x0001, _
//! run load  float[12]  ushort[]:0,0x8000,1,0x3ff,0x400,0x3c00,0xfbff,0x7c00,0x7e00
//! expect out 0, -0.0, 0x1p-24, 0x1.ff8p-15, 0x1p-14, 1, -65504, inf, nan, 0x1p-14, 1, -65504
//! run aligned  ushort[]:7,7,7,7,7,7,7,7  1,2,3
//! expect out 7, 7, 7, 7, 0x3c00, 0x4000, 0x4200, _

kernel void store(global half *out, global const float *in)
{
    for (int i = 0; i < 6; i++)
        vstore_half(in[i], i, out);
    for (int i = 0; i < 2; i++)
        vstore_half3_rtz(vload3(i, in), 2 + i, out);
    for (int i = 0; i < 3; i++) {
        vstorea_half2_rtp(vload2(i, in), 6 + i, out);
        vstore_half2_rtn(vload2(i, in), 9 + i, out);
    }
}

kernel void load(global float *out, global const half *in)
{
    vstore8(vload_half8(0, in), 0, out);
    out[8] = vload_half(8, in);
    vstore3(vloada_half3(1, in), 3, out);
}

kernel void aligned(global half *out, float3 value)
{
    vstorea_half3(value, 1, out);
}
