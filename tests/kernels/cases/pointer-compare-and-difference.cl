// Pointer equality, ordering, null tests and subtraction.
//! targets opencl vulkan vulkan1.1,bits=32
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash fe3edfec
__attribute__((noinline)) static global const uint *find(global const uint *p, global const uint *end, uint top) {
  for (; p < end; p++)
    if ((*p >> 28) == top)
      return p;
  return 0;
}
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  global const uint *row = in + g * 16;
  global const uint *a = find(row, row + 11, in[g] >> 28);
  global const uint *b = find(row + 2, row + 16, (in[g + 64] >> 13) & 15);
  o[0] = a ? (uint)(a - row) : 99;
  o[1] = !b;
  o[2] = a == b;
  if (a && b) {
    o[3] = a < b;
    o[4] = (uint)(int)(b - a);
    o[5] = (uint)(int)((global const uchar *)a - (global const uchar *)b);
  }
}
