// Switches with negative and wider-than-32-bit labels on long and char selectors.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 4e0d6e8a
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g];
  long key = as_long(upsample((uint)(as_int(x) >> 30), (uint)(as_int(x << 9) >> 30)));
  switch (key) {
  case -1l: o[0] = x; break;
  case 0xffffffffl: o[1] = x; break;
  case 0x100000000l: o[2] = x; break;
  case 0x100000001l: o[3] = x; break;
  case -0x200000000l: o[4] = x; break;
  case 1l: o[5] = x; break;
  default: o[6] = x;
  }
  switch (as_char((uchar)(in[g + 64] >> 24 & 0xc1))) {
  case -128: o[8] = x; break;
  case -63: o[9] = x; break;
  case 65: o[10] = x; break;
  case 0: o[11] = x; break;
  }
}
