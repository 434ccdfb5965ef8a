// A union in a struct holds its buffer argument, or its own bytes if that is null.
//! case pointer
//! targets default opencl3.0+all vulkan1.3+all,addressing=physical
//! run pick int:0,0,5,1,0,0 long[1] null int[]:100
//! expect out 4294967401
//! run pick int:1,0,5,1,0,0 long[1] int[]:7 int[]:100
//! expect out 107
//! run pick int:2,0,5,3,9,9 long[1] null int[]:100
//! expect out 103
//! case number
//! options -DNO_POINTER
//! run pick int:0,0,5,1,0,0 long[1] null int[]:100
//! expect out 4294967401
struct Tagged {
    int tag;
    union {
        const int *pointer;
        long long number;
        int halves[2];
    };
    const int *base;
};

__global__ void pick(Tagged s, long long *out)
{
    *out = *s.base + (s.tag == 0 ? s.number : s.halves[1]);
#ifndef NO_POINTER
    if (s.tag == 1)
        *out = *s.base + *s.pointer;
#endif
}
