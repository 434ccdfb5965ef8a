// Bit fields and integer dot products, on targets that have no instruction for them.
//! options -cl-std=CL3.0
//! modes default
//! lacks Op(S|U|SU)Dot|Capability BitInstructions

//! run fields ulong[8] 0x0123456789abcdef 0 4 12
//! expect out 0x0123456789ab005f, 0xfffffffffffffcde, 0xcde, 0x0123456789abcdef, 0,
//!   0xf7b3d591e6a2c480, 0xf7, 0xfffe
kernel void fields(global ulong *out, ulong x, uint none, uint offset, uint count)
{
    out[0] = bitfield_insert(x, 0x7005UL, offset, count);
    out[1] = bitfield_extract_signed(x, offset, count);
    out[2] = bitfield_extract_unsigned((ushort2)x, offset, count).y;
    out[3] = bitfield_insert(x, 1UL, 64, none);
    out[4] = bitfield_extract_signed((char)x, 8, none);
    out[5] = bit_reverse(x);
    out[6] = bit_reverse((uchar)x);
    out[7] = (ushort)bitfield_extract_signed((short)x, offset, offset);
}

//! run dots uint[6] 0x80ff0201 0x7f02fe03
//! expect out 17277, 0xffffc07d, 0xffffc27d, 0xffffffff, 0x80000000, 0x4a
kernel void dots(global uint *out, uint x, uint y)
{
    out[0] = dot(as_uchar4(x), as_uchar4(y));
    out[1] = dot_4x8packed_ss_int(x, y);
    out[2] = dot(as_char4(x), as_uchar4(y));
    out[3] = dot_acc_sat_4x8packed_uu_uint(x, y, 0xfffff000);
    out[4] = dot_acc_sat(as_char4(x), as_char4(y), INT_MIN + 5);
    out[5] = dot_acc_sat(as_uchar4(y), as_char4(x), 15821);
}
