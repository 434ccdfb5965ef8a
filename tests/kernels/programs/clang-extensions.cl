// clang's own extensions, and a plain inline function that must not be inlined.
//! bundle
//! modes O0 default
//! run k int[]:9,-3,0,5,0
//! expect out 9, -3, -2, 15, 0
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
#pragma OPENCL EXTENSION __cl_clang_variadic_functions : enable
typedef struct {
    uint low : 3;
    int high : 9;
} Bits;

void never_called(int, ...);

__attribute__((noinline)) inline int thrice(int x)
{
    return 3 * x;
}

kernel void k(global int *out)
{
    Bits bits = { out[0], out[1] };
    out[2] = bits.low + bits.high;
    out[3] = thrice(out[3]);
#if defined __cl_clang_function_pointers || !defined __cl_clang_bitfields
    out[4] = 1;
#endif
}
