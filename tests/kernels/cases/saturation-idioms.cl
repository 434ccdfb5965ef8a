// Hand-written clamps that become llvm.uadd.sat, usub.sat, sadd.sat, ssub.sat, min, max and abs.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash d759413c
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g], y = in[g + 64] * 77u;
  o[0] = x > y ? x - y : 0;
  o[1] = x + y < x ? ~0u : x + y;
  long sum = (long)as_int(x) + as_int(y);
  sum = sum > INT_MAX ? INT_MAX : sum;
  o[2] = (uint)(sum < INT_MIN ? INT_MIN : sum);
  int diff = as_short2(x).y - as_short2(y).y;
  diff = diff < -32768 ? -32768 : diff;
  o[3] = (uint)(diff > 32767 ? 32767 : diff);
  int half_range = as_int(x) >> 1;
  o[4] = (uint)(half_range < 0 ? -half_range : half_range);
  uchar4 a = as_uchar4(x), b = as_uchar4(y);
  o[5] = as_uint(a > b ? a - b : (uchar4)(0));
  o[6] = (x < y ? x : y) ^ (uint)(as_int(x) > as_int(y) ? as_int(x) : as_int(y));
}
