// Partial updates of unions and three-byte structs that the optimizer turns into i24 and i56 (little-endian).
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 11cdd199
typedef struct { uchar c[3]; } rgb;
typedef union { ulong all; struct { uchar low; uchar rest[7]; } by1; struct { ushort low; ushort rest[3]; } by2; } cut64;
typedef union { uint all; struct { rgb colour; uchar alpha; } s; } cut32;
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g], y = in[g + 64];
  cut32 p, q;
  p.all = x; q.all = y;
  if (x & 0x400) p.s.colour = q.s.colour; else p.s.alpha = (uchar)g;
  o[0] = p.all;
  cut64 a, b;
  a.all = (ulong)x * y;
  b.all = upsample(y, x);
  for (uint i = 0; i < (y >> 30); i++) {
    a.by1.low += (uchar)in[g + i];
    b.by2.low ^= (ushort)(a.all >> 5);
    a.all += b.all >> 3;
  }
  vstore2(as_uint2(a.all), 1, o);
  vstore2(as_uint2(b.all), 2, o);
  uchar3 v = as_uchar4(y).wyx + (uchar3)(1, 2, 3);
  o[6] = v.x | (uint)v.y << 8 | (uint)v.z << 16;
}
