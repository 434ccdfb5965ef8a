// A device may have double and half, but no integers of their widths. 2^53 + 1 and 2^53 + 3 are ties.
//! targets vulkan1.1+shaderFloat64+shaderFloat16+storageBuffer16BitAccess
//! lacks OpCapability Int(16|64)
//! run convert ulong[6] ulong[]:0x20000000000001,0x20000000000003,0xc3d0000000000001,0x3c00
//! expect out 0x4340000000000000, 0xc340000000000002, 0xbffffffffffffc00, 0x4000, 0x7c00, 1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void convert(global ulong *out, global const ulong *in)
{
    half one = as_half((ushort)in[3]);
    out[0] = as_ulong((double)in[0]);
    out[1] = as_ulong((double)-(long)in[1]);
    out[2] = (long)as_double(in[2]);
    out[3] = as_ushort((half)(one + one));
    out[4] = as_ushort((half)in[0]);
    out[5] = (ulong)one;
}
