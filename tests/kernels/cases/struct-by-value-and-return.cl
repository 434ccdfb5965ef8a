// Padded structs passed and returned by value (byval, sret); the callee changes only its own copy.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash ca34673d
typedef struct { char bias; ulong total; ushort ring[5]; uint2 pair; } state;
__attribute__((noinline)) static state advance(state s, uint x) {
  s.ring[x % 5] += (ushort)(x >> 9);
  s.total = s.total * 3 + (ulong)(long)s.bias + s.ring[(x >> 4) % 5];
  s.pair = s.pair.yx + (uint2)(x, 1);
  return s;
}
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g];
  state first = {(char)((int)(x >> 24) - 128), x, {1, 2, 3, 4, 5}, (uint2)(g, x)};
  state last = advance(advance(first, in[g + 64]), in[g + 128]);
  o[0] = (uint)first.total;
  o[1] = (uint)last.total;
  o[2] = (uint)(last.total >> 32);
  vstore2(last.pair, 2, o);
  for (uint i = 0; i < 5; i++)
    o[8 + i] = (uint)first.ring[i] << 16 | last.ring[i];
}
