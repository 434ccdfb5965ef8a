// printf of scalars, vectors and strings, from a callee too.
//! run formats  int[1]:7  1
//! prints plain 100%
//! prints -5 4294967291 002a c -1 65535
//! prints -5000000000 123456789abcdef0
//! prints 1.500000 2.50e+00 0.25
//! prints 1,2,3,4 -1,2,3 a,b 1,-2
//! prints 0.5,1.0,1.5
//! prints [one] [  two] [yes] [green]
//! prints callee: first 1
//! prints callee: second 2
//! expect status 0

constant char *constant colours[] = { "red", "green" };

__attribute__((noinline)) void report(constant char *text, int number)
{
    printf("callee: %s %d\n", text, number);
}

kernel void formats(global int *status, int one)
{
    *status = printf("plain 100%%\n") < 0;
    printf("%d %u %04x %c %hhd %hu\n", -5 * one, -5 * one, 42, 'b' + one, (char)-one, (ushort)-one);
    printf("%ld %lx\n", -5000000000 * one, 0x123456789abcdef0);
    printf("%f %.2e %g\n", 1.5f * one, 2.5f, 0.25f);
    printf("%v4hld %v3hd %v2hhx %v2ld\n", (int4)(one, 2, 3, 4), (short3)(-one, 2, 3), (uchar2)(10, 10 + one),
           (long2)(one, -2));
    printf("%.1v3hlf\n", (float3)(0.5f, one, 1.5f));
    printf("[%s] [%5s] [%s] [%s]\n", "one", "two", one ? "yes" : "no", colours[one]);
    report("first", one);
    report("second", 2);
}
