// Without doubles, floats are passed as they are.
//! targets opencl opencl3.0
//! modes default
//! run print  -3  1.5
//! prints -3 fffffffd -3 c text 1.50 1.5,3.0 -3,-2,-1 4294967296
kernel void print(int n, float x)
{
    printf("%d %x %hhd %c %s %.2f %.1v2hlf %v3hd %ld\n", n, n, (char)n, 'c', "text", x, (float2)(x, 2 * x),
           (short3)(n, n + 1, n + 2), 1L << 32);
}
