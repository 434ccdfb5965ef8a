// Blocks written before their dominators, and nested loops left by break, continue, goto and return.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 192b2413
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g], acc, i;
  goto begin;
report:
  o[0] = acc;
  o[1] = i;
  return;
found:
  acc ^= 0x55aa55aa;
  o[2] = acc >> 3;
  goto report;
begin:
  acc = x;
  for (i = 0; i < 2 + (x >> 29); i++) {
    uint j = 0;
    do {
      uint t = in[(acc >> 23) + j];
      if ((t & 0x1f00) == 0) goto found;
      if ((t & 0x7e000) == 0) { o[3] = t; return; }
      if ((t & 0x70) == 0) break;
      if (t >> 31) continue;
      acc = acc * 9 + t;
    } while (++j < 1 + (x & 3));
    uint k = acc >> 29;
    do acc = acc * 3 + k; while (k--);
  }
  goto report;
}
