// Rotates and two-word shifts that become llvm.fshl and llvm.fshr at several widths.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 965fc6cc
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g], y = in[g + 64], n = (y >> 11) & 31;
  o[0] = x << 7 | x >> 25;
  o[1] = x >> n | x << (-n & 31);
  o[2] = n ? x << n | y >> (32 - n) : x;
  o[3] = n ? y >> n | x << (32 - n) : y;
  uchar c = (uchar)(x >> 9);
  o[4] = (uchar)(c << (n & 7) | c >> (-n & 7));
  ushort s = (ushort)(y >> 3);
  o[5] = (ushort)(s << 5 | s >> 11);
  ulong w = (ulong)x * y, k = x >> 26;
  w = w << k | w >> (-k & 63);
  o[6] = (uint)w; o[7] = (uint)(w >> 32);
  uint4 v = vload4(g, in);
  vstore4(v << 13 | v >> 19, 2, o);
}
