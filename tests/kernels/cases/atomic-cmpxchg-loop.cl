// OpenCL 1.2 atomics: a compare-exchange result feeding a loop phi, and signed against unsigned min and max.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash ac58db1d
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  local uint product;
  local int lowest;
  uint l = get_local_id(0), x = in[g];
  if (l == 0) { product = 1; lowest = 0; }
  barrier(CLK_LOCAL_MEM_FENCE);
  uint guess = 1, seen;
  while ((seen = atomic_cmpxchg(&product, guess, guess * (x | 1))) != guess)
    guess = seen;
  atomic_min(&lowest, as_int(x));
  barrier(CLK_LOCAL_MEM_FENCE);
  o[0] = product;
  o[1] = (uint)lowest;
  atomic_max(out + 8, x);
  atomic_max((global int *)out + 9, as_int(x));
  atomic_xor(out + 10, x);
  atomic_inc(out + 12 + (x >> 30));
  atomic_dec(out + 11);
  o[2] = as_uint(atomic_xchg((global float *)(o + 3), (float)(x >> 8)));
}
