// A dynamically indexed private array of structs that hold pointers to several address spaces.
//! targets opencl vulkan vulkan1.1,bits=32
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash c70cc790
typedef struct { global const uint *words; constant uchar *bytes; uint *counter; global uint *sink; } view;
constant uchar ramp[8] = {9, 8, 7, 6, 5, 4, 3, 250};
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint hits[2] = {0, 100};
  view v[3];
  for (uint i = 0; i < 3; i++) {
    v[i].words = in + 300 * i + g;
    v[i].bytes = ramp + 2 * i;
    v[i].counter = &hits[i & 1];
    v[i].sink = o + 2 + i;
  }
  for (uint j = 0; j < 3 + (in[g] >> 30); j++) {
    view *w = &v[(in[g + 7 * j] >> 10) % 3];
    *w->sink += w->words[j] ^ w->bytes[j & 3];
    ++*w->counter;
  }
  o[0] = hits[0];
  o[1] = hits[1];
}
