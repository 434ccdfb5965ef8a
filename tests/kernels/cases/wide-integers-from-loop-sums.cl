// Polynomial loop sums that the optimizer replaces with closed forms in i33, i65 and wider.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 9ed3de26
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint n = in[g] >> 24;
  uint s1 = 0, s2 = 0;
  for (uint i = 0; i < n; i++) { s1 += i; s2 += i * i; }
  ulong m = in[g + 64] >> 23, t1 = 0, t3 = 0;
  for (ulong i = 0; i < m; i++) { t1 += i * 0x123456789ul; t3 += i * i * i; }
  o[0] = s1;
  o[1] = s2;
  o[2] = (uint)t1; o[3] = (uint)(t1 >> 32);
  o[4] = (uint)t3; o[5] = (uint)(t3 >> 32);
}
