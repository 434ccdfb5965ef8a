// any, all, select and bitselect, where only the top bit of a vector lane counts.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 20040582
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  int4 a = as_int4(vload4(g, in) * 0x01234567u);
  char16 c = as_char16(a);
  uint x = in[g], y = in[g + 64];
  o[0] = any(a.xy);
  o[1] = all(a.xzw);
  o[2] = any(c.s048c) + 2 * all(c | (char16)((char)(x >> 31 ? -128 : 1)));
  o[3] = any(a.x) + 2 * all(a.y);
  vstore4(select((uint4)(x), (uint4)(y), a), 1, o);
  o[8] = select(x, y, (uint)a.z & 0x100u);
  o[9] = bitselect(x, y, (uint)a.w);
}
