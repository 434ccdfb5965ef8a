// Program-scope global variables, one initialized with addresses inside another.
//! options -cl-std=CL2.0
//! targets opencl vulkan vulkan1.1,bits=32
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash f1d47d5b
global uint scratch[64][2];
global ushort seeds[5] = {10, 200, 3000, 40000, 5};
global ushort *global marks[2] = {&seeds[3], seeds + 1};
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g];
  scratch[g][0] = x ^ marks[x >> 31][(x >> 7) & 1];
  scratch[g][1] = (uint)(marks[(x >> 9) & 1] - seeds);
  barrier(CLK_GLOBAL_MEM_FENCE);
  o[0] = scratch[g ^ 5][0];
  o[1] = scratch[g ^ 9][1];
}
