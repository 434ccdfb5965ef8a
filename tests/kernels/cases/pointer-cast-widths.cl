// One buffer read and written through byte, short, long and vector pointers (little-endian).
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash d9c1aed7
typedef ushort __attribute__((may_alias)) any_ushort;
typedef ulong __attribute__((may_alias)) any_ulong;
typedef uint4 __attribute__((may_alias)) any_uint4;
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  global const uchar *src = (global const uchar *)(in + g * 16);
  global uchar *dst = (global uchar *)o;
  uint k = in[g] >> 29;
  for (uint i = 0; i < 7; i++)
    dst[i] = src[k + 3 * i];
  ((global any_ushort *)(dst + 8))[k & 3] = ((global const any_ushort *)src)[k + 9];
  *(global any_ulong *)(dst + 16) = ((global const any_ulong *)src)[k] >> 5;
  ((global any_uint4 *)dst)[2] = ((global const any_uint4 *)src)[k & 3].wzxy;
  o[12] = o[0] + o[1] + o[2] + o[3] + o[5] + o[9];
}
