// Scalar bools in bitwise operations, ordering, conversions, arrays and calls.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 1fcb05ac
__attribute__((noinline)) static bool majority(bool a, bool b, bool c) { return (a & b) | (c & (a ^ b)); }
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g], y = in[g + 64];
  bool a = x & 1, b = (y >> 13) & 1, c = x > y;
  bool seen[8] = {false};
  for (uint i = 0; i < 3 + (x >> 30); i++)
    seen[in[g + 90 * i] >> 29] ^= true;
  o[0] = a | b;
  o[1] = (a < b) + 2 * (b >= c) + 4 * (a != c);
  o[2] = (uint)(-(int)c);
  o[3] = as_uint((float)a - 3.0f * (float)b);
  o[4] = as_uint((float)(-(int)(a && c)));
  o[5] = majority(a, b, seen[y >> 29]);
  for (uint i = 0; i < 8; i++)
    o[6] = o[6] * 2 + seen[i];
}
