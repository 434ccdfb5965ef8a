// Logical operators, equality and selection on the results of vector comparisons.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash d6d455ad
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint4 a = vload4(g, in), b = vload4(g + 71, in) * 77u;
  int4 p = a < b, q = (a & 0x100u) != 0u, r = as_int4(b) > 0;
  vstore4(as_uint4((p && q) || !r), 0, o);
  vstore4(as_uint4((p == q) ^ (q > r)), 1, o);
  vstore4((p ^ r) ? a : b, 2, o);
  vstore4(as_uint4(convert_float4(p & ~q)), 3, o);
}
