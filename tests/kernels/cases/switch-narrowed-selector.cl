// Switches on masked values, which older optimizers narrow to 2-, 3- and 4-bit integers.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 3785a4b0
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g], y = in[g + 64];
  switch (x & 3) {
  case 0: o[0] = y; break;
  case 1: o[1] = y * 3; break;
  case 2: o[2] = y >> 3; break;
  case 3: o[3] = ~y; break;
  }
  switch ((x >> 9) & 7) {
  case 1: o[4] = y + 1; break;
  case 4: o[5] = y ^ x;
  case 6: o[6] = y - x; break;
  case 7: o[7] = 7; break;
  }
  switch ((y >> 17) & 15) {
  case 0: o[8] = x; break;
  case 8: o[9] = x * x; break;
  case 11: o[10] = x | y; break;
  case 15: o[11] = x & y; break;
  default: o[12] = 12;
  }
}
