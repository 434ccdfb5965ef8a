// Builtins whose operands a driver finds to be constant once it has inlined, or in a loop's first iteration.
//! run signed_limits  int[3]
//! expect out -5, 0, -100
//! run first_iteration  int[1]  float[1]  3
//! expect out 6
//! expect roots 2 ulp=64
__attribute__((noinline)) static int3 limits(int x, int y)
{
    return (int3)(min(x, y), max(x, y), clamp(y, -1000, -100));
}

kernel void signed_limits(global int *out)
{
    vstore3(limits(-5, 0), 0, out);
}

kernel void first_iteration(global int *out, global float *roots, int count)
{
    int n = 0;
    float x = 256;
    for (int i = 0; i < count; i++) {
        n = min(n + 2, 100);
        x = native_sqrt(x);
    }
    *out = n;
    *roots = x;
}
