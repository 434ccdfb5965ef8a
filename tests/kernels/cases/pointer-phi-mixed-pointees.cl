// One pointer merged from private objects of different types, then read as bytes (little-endian).
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash f38e2ad5
__attribute__((noinline)) static uint hash_bytes(const uchar *p, uint n) {
  uint h = 17;
  for (const uchar *end = p + n; p != end; p++)
    h = h * 131 + *p;
  return h;
}
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g], y = in[g + 64];
  uint words[3] = {x, y, x ^ y};
  ulong wide = (ulong)x * y;
  ushort4 lanes = (ushort4)((ushort)x, (ushort)(y >> 7), (ushort)(x >> 16), (ushort)g);
  const void *p;
  uint n;
  if (x >> 31) { p = words; n = 12; o[1] = y; }
  else if (y >> 31) { p = &wide; n = 8; o[2] = x; }
  else { p = &lanes; n = 7; o[3] = g; }
  o[0] = hash_bytes((const uchar *)p, n);
  o[4] = ((const uchar *)p)[(y >> 9) % n];
}
