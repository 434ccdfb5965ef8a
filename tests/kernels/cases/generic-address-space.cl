// A generic pointer chosen at run time among global, local, private and null, then cast back.
//! options -cl-std=CL2.0
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash e7d04cb0
__attribute__((noinline)) static uint bump(uint *p, uint by) {
  if (!p)
    return 0xdead;
  p[1] += by;
  return p[0] ^ p[1];
}
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  local uint shared[16][2];
  uint l = get_local_id(0), x = in[g], k = x >> 30;
  uint own[2] = {x, 5};
  shared[l][0] = ~x; shared[l][1] = 6;
  o[0] = x * 3; o[1] = 7;
  uint *choices[4] = {o, shared[l], own, NULL};
  uint *p = choices[k];
  o[2] = bump(p, in[g + 64]);
  if (k == 0) o[3] = to_global(p)[1];
  if (k == 1) o[4] = to_local(p)[1];
  if (k == 2) o[5] = to_private(p)[1];
  o[6] = own[1] + shared[l][1];
}
