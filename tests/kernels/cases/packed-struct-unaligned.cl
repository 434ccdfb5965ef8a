// An array of packed 15-byte structs with misaligned short, int and long members (little-endian).
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 858d6378
typedef struct __attribute__((packed, may_alias)) { uchar kind; uint length; short delta; ulong stamp; } header;
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  global const header *src = (global const header *)in + (in[g] >> 24);
  global header *dst = (global header *)o;
  header h = src[1];
  h.length += src->kind;
  h.stamp ^= (ulong)(long)src->delta;
  dst[in[g + 64] >> 31] = h;
  dst[2].length = (uint)(src->stamp >> 20);
  dst[2].delta = h.delta;
  dst[3].stamp = h.stamp + src->length;
  o[15] = sizeof(header);
}
