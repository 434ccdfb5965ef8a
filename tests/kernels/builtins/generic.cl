// Queries of generic pointers, and builtins that write through them. To the CPU drivers all spaces are one.
//! options -cl-std=CL3.0
//! targets opencl
//! modes default
//! case queries
//! run queries  int[12]  int[]:0,1,2
//! expect out source
//! expect out[6] 3,3,3, 7,7,7
//! case named
//! options -DNAMED
//! lacks GenericPointer
#ifndef NAMED
kernel void queries(global int *out, global const int *which)
{
    local int shared;
    int own;
    for (int i = 0; i < 3; i++) {
        int *p = which[i] == 0 ? (int *)(out + 9) : which[i] == 1 ? (int *)&shared : (int *)&own;
        out[i] = !!to_global(p) + 2 * !!to_local(p) + 4 * !!to_private(p);
        out[3 + i] = get_fence(p);
        frexp(5.0f + i, p);
        out[6 + i] = *p;
        *p = 7;
        out[9 + i] = *p;
    }
}
#else
// OpenCL C declares these for generic pointers alone, but the module need not ask the device for those.
kernel void named(global float *out, global atomic_int *count, global half *halves)
{
    float cosine;
    int expected = 0;
    vstore4(vload4(1, out), 0, out);
    vstore_half(sincos(vload_half(0, halves), &cosine), 0, halves);
    out[8] = cosine + atomic_compare_exchange_strong(count, &expected, 1);
}
#endif
