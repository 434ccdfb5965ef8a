// Barriers in loops after divergent branches, under a group-uniform condition and inside a callee.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 6bc5284a
static void fold(local uint *t, uint l) {
  for (uint width = 8; width; width >>= 1) {
    if (l < width)
      t[l] = t[l] * 3 + t[l + width];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  local uint tile[16];
  uint l = get_local_id(0), plan = in[100 + get_group_id(0)], mine = in[g];
  for (uint round = 0; round < 3 + (plan >> 30); round++) {
    tile[l] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (plan >> (round + 8) & 1)
      fold(tile, l);
    if (mine & 0x200)
      mine += tile[(l + round + 1) & 15];
    mine ^= tile[0] >> 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    o[round] = mine;
  }
}
