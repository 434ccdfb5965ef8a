// The entry point calls a second kernel as an ordinary function.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 9c83a094
__attribute__((noinline)) kernel void accumulate(global uint *slot, global const uint *values, uint count) {
  for (uint i = 0; i < count; i++)
    *slot = *slot * 17 + values[get_global_id(0) + i];
}
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  accumulate(o, in, 1 + (in[g] >> 29));
  if (in[g] & 0x40)
    accumulate(o + 1, in + 400, 3);
  o[2] = o[0] ^ o[1];
}
