// Hand-written byte swaps, bit reversals and bit tests that become llvm.bswap, bitreverse and ctpop.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 08cdc0de
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g], y = in[g + 64];
  o[0] = x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
  ushort s = (ushort)(y >> 5);
  o[1] = (ushort)(s << 8 | s >> 8);
  uint r = y;
  r = (r & 0x55555555) << 1 | (r >> 1 & 0x55555555);
  r = (r & 0x33333333) << 2 | (r >> 2 & 0x33333333);
  r = (r & 0x0f0f0f0f) << 4 | (r >> 4 & 0x0f0f0f0f);
  r = (r & 0x00ff00ff) << 8 | (r >> 8 & 0x00ff00ff);
  o[2] = r << 16 | r >> 16;
  o[3] = (x & 1) << 3 | (x & 2) << 1 | (x & 4) >> 1 | (x & 8) >> 3;
  uint few = x & y & in[g + 200];
  o[4] = few != 0 && (few & (few - 1)) == 0;
  ulong w = (ulong)x * y, z = 0;
  for (int i = 0; i < 8; i++)
    z |= (w >> 8 * i & 255) << (56 - 8 * i);
  o[5] = (uint)z; o[6] = (uint)(z >> 32);
}
