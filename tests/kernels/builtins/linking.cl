// Several inputs are one program, in which a function is undefined only if no input defines it.
//! options -cl-std=CL2.0
//! targets opencl vulkan1.3+all
//! modes default
//! case whole
//! inputs linking-helper.cl
//! run twice  int[2]  -4
//! expect out 12,5
//! case partial
//! error undefined function 'triple'
int triple(int x);
extern constant int table[2];

static int adjust(int x)
{
    return x;
}

kernel void twice(global int *out, int x)
{
    out[0] = triple(adjust(x));
    out[1] = table[x & 1];
}
