// Floats are printed without doubles, and beside them.
//! targets opencl
//! modes default
//! case floats
//! lacks Float64
//! run print  -3  1.5
//! prints -3 fffffffd -3 c text 1.50 0.25 1.5,3.0 -3,-2,-1 4294967296
//! case doubles
//! options -DDOUBLES
//! run print  -3  1.5
//! prints 1.5 0.1000000000 -3.0000000001 0.5
kernel void print(int n, float x)
{
#ifdef DOUBLES
    printf("%.1f %.10f %.10lf %.1lf\n", x, 0.1, n - 1e-10, 0.5);
#else
    printf("%d %x %hhd %c %s %.2f %.2f %.1v2hlf %v3hd %ld\n", n, n, (char)n, 'c', "text", x, 0.25f, (float2)(x, 2 * x),
           (short3)(n, n + 1, n + 2), 1L << 32);
#endif
}
