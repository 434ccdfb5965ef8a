// Code whose plainest form Intel's CPU runtime gets wrong.
//! targets opencl
//! modes default
//! options -cl-denorms-are-zero
//! run triples --global 2  uint[4]  uint[]:0x01020304,0x05060700
//! expect out 0x070502,0xff0000, 0x030906,0x0000ff
//! run lanes  int[3]  int[]:5,6
//! expect out 0,5,6
//! run denormal  float[1]
//! expect out 0
kernel void triples(global uint *out, global const uint *in)
{
    size_t id = get_global_id(0);
    uchar3 a = as_uchar4(in[id]).wyx, b = as_uchar4(in[1 - id]).wyx;
    uchar3 sum = a + (uchar3)(1, 2, 3), greater = as_uchar3(a > b) & (uchar3)(255, 0, 255);
    out[2 * id] = sum.x | sum.y << 8 | sum.z << 16;
    out[2 * id + 1] = greater.x | greater.y << 8 | greater.z << 16;
}

kernel void lanes(global int *out, global const int2 *in)
{
    volatile local int shared[3];
    for (int i = 0; i < 3; i++)
        shared[i] = 0;
    vstore2(*in, 0, (local int *)shared + 1);
    for (int i = 0; i < 3; i++)
        out[i] = shared[i];
}

kernel void denormal(global float *out)
{
    *out += as_float(64);
}
