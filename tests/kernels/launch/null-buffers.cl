// Optional buffers, which the kernel tests for null directly, through a choice, and in a function.
//! case run
//! run optional  int[5]  null  int[]:7  null  0
//! expect out -1, 7, -2, 1, 0
//! run optional  int[5]  int[]:5  null  char[]:3  0
//! expect out 5, -1, 5, 0, 3
//! run optional  int[5]  int[]:5  null  null  1
//! expect out 5, -1, -2, 1, 0
//! run as_integers  int[3]  null  null  0
//! expect out 1, 0, 1
//! run as_integers  int[3]  int[1]  null  0
//! expect out 0, 1, 0
//! case told-by-the-host
//! targets vulkan1.1
//! has NonSemantic.KilnInterface.1
//! lacks OpArrayLength
__attribute__((noinline)) int first_or(global const int *values, int fallback)
{
    return values ? values[0] : fallback;
}

kernel void optional(global int *out, global const int *a, global const int *b, constant char *c, int choice)
{
    out[0] = a ? a[0] : -1;
    out[1] = 0 != b ? b[0] : -1;
    out[2] = first_or(choice ? b : a, -2);
    out[3] = !c;
    if (c)
        out[4] = c[0];
}

kernel void as_integers(global int *out, global int *a, global int *b, int index)
{
    union {
        global int *pointers[2];
        ulong bits[2];
    } stored = { { a, b } };
    out[0] = a == b;
    out[1] = (uintptr_t)a > 0;
    out[2] = stored.bits[index] == 0;
}
