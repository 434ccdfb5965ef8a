// A union written through one member and read through others with dynamic indices (little-endian).
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 015e8954
typedef union {
  uint4 vec;
  ulong wide[2];
  uchar byte[16];
  float real[4];
  struct { ushort a; uchar b[6]; uint c; short d[2]; } part;
} blob;
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g];
  blob u, copy;
  u.vec = vload4(g, in);
  u.byte[x >> 28] ^= 0x5a;
  copy = u;
  copy.real[(x >> 20) & 3] = (float)(x & 0xffff);
  o[0] = u.part.a + u.part.b[(x >> 8) % 6];
  o[1] = (uint)(u.wide[(x >> 5) & 1] >> 19);
  o[2] = (uint)copy.part.d[(x >> 3) & 1];
  o[3] = copy.part.c;
  vstore4(copy.vec, 1, o);
}
