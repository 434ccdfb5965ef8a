// A function with more parameters than SPIR-V allows.
//! targets opencl vulkan1.1
//! modes O0
//! run sum  int[2]  3
//! expect out 9,12
#define TIMES4(f, p) f(p##a), f(p##b), f(p##c), f(p##d)
#define TIMES16(f, p) TIMES4(f, p##a), TIMES4(f, p##b), TIMES4(f, p##c), TIMES4(f, p##d)
#define TIMES64(f, p) TIMES16(f, p##a), TIMES16(f, p##b), TIMES16(f, p##c), TIMES16(f, p##d)
#define TIMES256(f) TIMES64(f, a), TIMES64(f, b), TIMES64(f, c), TIMES64(f, d)
#define PARAMETER(name) int name
#define ARGUMENT(name) x

__attribute__((noinline)) int three_of(TIMES256(PARAMETER))
{
    return aaaa + bcda + dddd;
}

kernel void sum(global int *out, int x)
{
    out[0] = three_of(TIMES256(ARGUMENT));
    x++;
    out[1] = three_of(TIMES256(ARGUMENT));
}
