/* The builtins that random kernels call, for the host: each in the plainest form, on 128-bit integers. */
#define OVERLOAD __attribute__((overloadable))
typedef __int128 Wide;
typedef unsigned __int128 UnsignedWide;

#define BITS(T) (8 * (int)sizeof(T))
#define IS_SIGNED(T) ((T)(-1) < 0)
#define HIGHEST(T) (((Wide)1 << (BITS(T) - IS_SIGNED(T))) - 1)
#define LOWEST(T) (IS_SIGNED(T) ? -HIGHEST(T) - 1 : 0)
#define SATURATE(T, x) ((x) < LOWEST(T) ? (T)LOWEST(T) : (x) > HIGHEST(T) ? (T)HIGHEST(T) : (T)(x))

#define EACH_LENGTH(F, ...) F(2, __VA_ARGS__) F(3, __VA_ARGS__) F(4, __VA_ARGS__) F(8, __VA_ARGS__) F(16, __VA_ARGS__)
#define LANES(R, n, value)      \
    R##n r = 0;                 \
    for (int i = 0; i < n; i++) \
        r[i] = value;           \
    return r;

#define LIFT1(n, R, f, T) R##n OVERLOAD f(T##n x) { LANES(R, n, f(x[i])) }
#define LIFT2(n, R, f, T, U) R##n OVERLOAD f(T##n x, U##n y) { LANES(R, n, f(x[i], y[i])) }
#define LIFT3(n, R, f) R##n OVERLOAD f(R##n x, R##n y, R##n z) { LANES(R, n, f(x[i], y[i], z[i])) }
#define UNARY(R, f, T, value) R OVERLOAD f(T x) { return value; } EACH_LENGTH(LIFT1, R, f, T)
#define BINARY(R, f, T, U, value) R OVERLOAD f(T x, U y) { return value; } EACH_LENGTH(LIFT2, R, f, T, U)
#define TERNARY(R, f, value) R OVERLOAD f(R x, R y, R z) { return value; } EACH_LENGTH(LIFT3, R, f)

#define CONVERT_VECTOR(n, R, suffix, T) \
    R##n OVERLOAD convert_##R##n##suffix(T##n x) { LANES(R, n, convert_##R##suffix(x[i])) }
#define CONVERT(R, suffix, T, value) \
    R OVERLOAD convert_##R##suffix(T x) { return value; } EACH_LENGTH(CONVERT_VECTOR, R, suffix, T)
#define CONVERT_INTEGER(R, T) CONVERT(R, , T, (R)x) CONVERT(R, _sat, T, SATURATE(R, (Wide)x))

#define SHUFFLE(n, m, T, U)                                                                  \
    T##n OVERLOAD shuffle(T##m x, U##n mask) { LANES(T, n, x[mask[i] % m]) }                 \
    T##n OVERLOAD shuffle2(T##m x, T##m y, U##n mask) { LANES(T, n, (mask[i] & m ? y : x)[mask[i] % m]) }
#define SHUFFLES(m, T, U) SHUFFLE(2, m, T, U) SHUFFLE(4, m, T, U) SHUFFLE(8, m, T, U) SHUFFLE(16, m, T, U)

#define LOAD(n, T, space) T##n OVERLOAD vload##n(size_t at, const space T *p) { LANES(T, n, p[at * n + i]) }
#define STORE(n, T, space)                                  \
    void OVERLOAD vstore##n(T##n x, size_t at, space T *p) \
    {                                                       \
        for (int i = 0; i < n; i++)                         \
            p[at * n + i] = x[i];                           \
    }
#define VECTOR_ONLY(n, T)                                                                  \
    T##n OVERLOAD select(T##n x, T##n y, T##n z) { LANES(T, n, z[i] >> (BITS(T) - 1) ? y[i] : x[i]) } \
    LOAD(n, T, constant) LOAD(n, T, generic) STORE(n, T, generic)

static Wide distance_between(Wide x, Wide y)
{
    return x < y ? y - x : x - y;
}

static int count_zeros(ulong x, int first, int step, int bits)
{
    int count = 0;
    while (count < bits && !(x >> (first + count * step) & 1))
        count++;
    return count;
}

/* Only the product of two ulongs needs all 128 bits, and it is not negative. */
#define PRODUCT(x, y) ((UnsignedWide)(Wide)(x) * (UnsignedWide)(Wide)(y))
#define MAD_SAT(T, sum) (IS_SIGNED(T) ? SATURATE(T, (Wide)(sum)) : (sum) > (UnsignedWide)HIGHEST(T) ? (T)HIGHEST(T) : (T)(sum))

#define INTEGER(T, U)                                                                                       \
    UNARY(U, abs, T, distance_between(x, 0))                                                                \
    UNARY(T, clz, T, count_zeros(x, BITS(T) - 1, -1, BITS(T)))                                              \
    UNARY(T, ctz, T, count_zeros(x, 0, 1, BITS(T)))                                                         \
    UNARY(T, popcount, T, __builtin_popcountl((U)x))                                                        \
    BINARY(U, abs_diff, T, T, distance_between(x, y))                                                       \
    BINARY(T, add_sat, T, T, SATURATE(T, (Wide)x + y))                                                      \
    BINARY(T, sub_sat, T, T, SATURATE(T, (Wide)x - y))                                                      \
    BINARY(T, hadd, T, T, ((Wide)x + y) >> 1)                                                               \
    BINARY(T, rhadd, T, T, ((Wide)x + y + 1) >> 1)                                                          \
    BINARY(T, min, T, T, x < y ? x : y)                                                                     \
    BINARY(T, max, T, T, x > y ? x : y)                                                                     \
    BINARY(T, mul_hi, T, T, PRODUCT(x, y) >> BITS(T))                                                       \
    BINARY(T, rotate, T, T, ((UnsignedWide)(U)x << BITS(T) | (U)x) >> (BITS(T) - (U)y % BITS(T)))           \
    TERNARY(T, mad_sat, MAD_SAT(T, PRODUCT(x, y) + (UnsignedWide)(Wide)z))                                  \
    TERNARY(T, bitselect, (x & ~z) | (y & z))                                                               \
    TERNARY(T, clamp, min(max(x, y), z))                                                                    \
    T OVERLOAD select(T x, T y, T z) { return z ? y : x; }                                                  \
    EACH_LENGTH(VECTOR_ONLY, T)                                                                             \
    SHUFFLES(2, T, U) SHUFFLES(4, T, U) SHUFFLES(8, T, U)                                                   \
    CONVERT_INTEGER(T, char) CONVERT_INTEGER(T, uchar) CONVERT_INTEGER(T, short) CONVERT_INTEGER(T, ushort) \
    CONVERT_INTEGER(T, int) CONVERT_INTEGER(T, uint) CONVERT_INTEGER(T, long) CONVERT_INTEGER(T, ulong)     \
    CONVERT(float, , T, (float)x)                                                                           \
    CONVERT(T, _sat, float, SATURATE(T, (Wide)x))

#define ANY_AND_ALL(n, T)                                                  \
    int OVERLOAD any(T##n x) { return __builtin_reduce_or(x) < 0; }        \
    int OVERLOAD all(T##n x) { return __builtin_reduce_and(x) < 0; }
#define WIDTH(T) INTEGER(T, u##T) INTEGER(u##T, u##T) EACH_LENGTH(ANY_AND_ALL, T)
WIDTH(char) WIDTH(short) WIDTH(int) WIDTH(long)

BINARY(float, min, float, float, y < x ? y : x)
BINARY(float, max, float, float, x < y ? y : x)
BINARY(float, fmin, float, float, x != x || y < x ? y : x)
BINARY(float, fmax, float, float, x != x || x < y ? y : x)

#define UPSAMPLE(R, T, U) BINARY(R, upsample, T, U, (ulong)x << BITS(T) | y)
UPSAMPLE(short, char, uchar) UPSAMPLE(int, short, ushort) UPSAMPLE(long, int, uint)
UPSAMPLE(ushort, uchar, uchar) UPSAMPLE(uint, ushort, ushort) UPSAMPLE(ulong, uint, uint)

/* Work-items take turns, so nothing comes between the load and the store. */
#define ATOMIC(T, space, name, value, ...)                        \
    T OVERLOAD atomic_##name(volatile space T *p, ##__VA_ARGS__) \
    {                                                             \
        T old = *p;                                               \
        *p = value;                                               \
        return old;                                               \
    }
#define ATOMICS(T, space)                                                                                  \
    ATOMIC(T, space, add, (uint)old + x, T x) ATOMIC(T, space, sub, (uint)old - x, T x)                    \
    ATOMIC(T, space, inc, (uint)old + 1) ATOMIC(T, space, dec, (uint)old - 1)                              \
    ATOMIC(T, space, min, min(old, x), T x) ATOMIC(T, space, max, max(old, x), T x)                        \
    ATOMIC(T, space, and, old & x, T x) ATOMIC(T, space, or, old | x, T x) ATOMIC(T, space, xor, old ^ x, T x) \
    ATOMIC(T, space, xchg, x, T x) ATOMIC(T, space, cmpxchg, old == x ? y : old, T x, T y)
ATOMICS(int, global) ATOMICS(uint, global) ATOMICS(int, local) ATOMICS(uint, local)

size_t reference_item(void);
size_t reference_group_size(void);
void reference_barrier(void);

size_t OVERLOAD get_global_id(uint dimension) { return reference_item(); }
size_t OVERLOAD get_local_id(uint dimension) { return reference_item() % reference_group_size(); }
size_t OVERLOAD get_group_id(uint dimension) { return reference_item() / reference_group_size(); }
void OVERLOAD barrier(cl_mem_fence_flags flags) { reference_barrier(); }
