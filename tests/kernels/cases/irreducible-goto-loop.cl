// Loops with more than one entry: a goto into a loop body and a switch into an unrolled loop.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 87149536
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g], fuel = 3 + (x >> 28), acc = x;
  if (x & 0x800)
    goto stir;
pour:
  acc += in[acc >> 22];
  o[1]++;
  if (--fuel == 0)
    goto rest;
stir:
  acc ^= acc << 5;
  o[2] += acc;
  if (--fuel != 0)
    goto pour;
rest:
  o[0] = acc;
  uint n = 1 + ((x >> 14) & 15), rounds = (n + 2) / 3, h = 0;
  global const uint *p = in + g;
  switch (n % 3) {
  case 0: do { h = h * 3 + *p++;
  case 2:      h = h * 5 + *p++;
  case 1:      h = h * 7 + *p++;
          } while (--rounds);
  }
  o[3] = h;
}
