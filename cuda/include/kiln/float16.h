/* A 16-bit floating-point type and its pair: included once for __half and once for bfloat16. The includer defines the
 * types' names __H, __H2, __RAW and __RAW2; __NAME(before, after), which puts "half" or "bfloat16" in a function's
 * name; and the conversions __NAME(__kiln_from_, ) and __NAME(__kiln_to_, ) between bits and float.
 *
 * Values are kept as bits and computed in float, so they need nothing of a device. Rounding a float's sum, product,
 * quotient or root again gives the correctly rounded result. */

struct __align__(2) __RAW { unsigned short x; };
struct __align__(4) __RAW2 { unsigned short x, y; };

struct __align__(2) __H {
    unsigned short __x;
    __H() = default;
    __KILN_BOTH constexpr __H(const __RAW &raw) : __x(raw.x) {}
    __KILN_BOTH __H(float x) : __x(__NAME(__kiln_to_, )(x, __kiln_rn)) {}
    __KILN_BOTH __H(double x) : __H(__kiln_narrow(x)) {}
    template <class T, class = decltype(T() % 2)> __KILN_BOTH __H(T x) : __H(__kiln_narrow(x)) {}
    /* As templates, these two leave the type trivially copyable. */
    template <class = void> __KILN_BOTH __H(const volatile __H &other) : __x(other.__x) {}
    template <class = void> __KILN_BOTH void operator=(const __H &other) volatile { __x = other.__x; }
    __KILN_BOTH operator float() const { return __NAME(__kiln_from_, )(__x); }
    __KILN_BOTH operator float() const volatile { return __NAME(__kiln_from_, )(__x); }
    __KILN_BOTH operator __RAW() const { return { __x }; }
};

struct __align__(4) __H2 {
    __H x, y;
    __H2() = default;
    __KILN_BOTH constexpr __H2(const __H &x, const __H &y) : x(x), y(y) {}
    __KILN_BOTH constexpr __H2(const __RAW2 &raw) : x(__RAW{ raw.x }), y(__RAW{ raw.y }) {}
    __KILN_BOTH operator __RAW2() const { return { x.__x, y.__x }; }
};

/* ---- Conversions ---- */

#define __KILN_INTEGER(name, T, mode, rounded, least, most)                                               \
    __KILN_BOTH __H __NAME(__##name##2, mode)(T x) { return __NAME(__float2, mode)(__kiln_narrow(x)); }   \
    __KILN_INLINE T __NAME(__, 2##name##mode)(__H x)                                                      \
    {                                                                                                     \
        float whole = rounded(float(x));                                                                  \
        return isnan(whole) ? 0 : whole <= float(least) ? least : whole >= float(most) ? most : T(whole); \
    }
#define __KILN_ROUNDED(mode, rounded)                                                                          \
    __KILN_BOTH __H __NAME(__float2, mode)(float x) { return __RAW{ __NAME(__kiln_to_, )(x, __kiln##mode) }; } \
    __KILN_INTEGER(short, short, mode, rounded, -32768, 32767)                                                 \
    __KILN_INTEGER(ushort, ushort, mode, rounded, 0, 65535)                                                    \
    __KILN_INTEGER(int, int, mode, rounded, (-__INT_MAX__ - 1), __INT_MAX__)                                   \
    __KILN_INTEGER(uint, uint, mode, rounded, 0, ~0u)
__KILN_ROUNDED(_rn, rintf) __KILN_ROUNDED(_rz, truncf) __KILN_ROUNDED(_ru, ceilf) __KILN_ROUNDED(_rd, floorf)

__KILN_BOTH __H __NAME(__float2, )(float x) { return x; }
__KILN_BOTH __H __NAME(__double2, )(double x) { return x; }
__KILN_BOTH float __NAME(__, 2float)(__H x) { return x; }
__KILN_BOTH __H __NAME(__ushort_as_, )(unsigned short bits) { return __RAW{ bits }; }
__KILN_BOTH __H __NAME(__short_as_, )(short bits) { return __RAW{ ushort(bits) }; }
__KILN_BOTH unsigned short __NAME(__, _as_ushort)(__H x) { return x.__x; }
__KILN_BOTH short __NAME(__, _as_short)(__H x) { return x.__x; }

__KILN_BOTH __H2 __NAME(make_, 2)(__H x, __H y) { return { x, y }; }
__KILN_BOTH __H2 __NAME(__halves2, 2)(__H x, __H y) { return { x, y }; }
__KILN_BOTH __H2 __NAME(__float2, 2_rn)(float x) { return { x, x }; }
__KILN_BOTH __H2 __NAME(__floats2, 2_rn)(float x, float y) { return { x, y }; }
__KILN_BOTH __H2 __NAME(__float22, 2_rn)(float2 v) { return { v.x, v.y }; }
__KILN_BOTH float2 __NAME(__, 22float2)(__H2 v) { return { v.x, v.y }; }
__KILN_BOTH float __low2float(__H2 v) { return v.x; }
__KILN_BOTH float __high2float(__H2 v) { return v.y; }
__KILN_BOTH __H __NAME(__low2, )(__H2 v) { return v.x; }
__KILN_BOTH __H __NAME(__high2, )(__H2 v) { return v.y; }
__KILN_BOTH __H2 __NAME(__low2, 2)(__H2 v) { return { v.x, v.x }; }
__KILN_BOTH __H2 __NAME(__high2, 2)(__H2 v) { return { v.y, v.y }; }
__KILN_BOTH __H2 __NAME(__lows2, 2)(__H2 a, __H2 b) { return { a.x, b.x }; }
__KILN_BOTH __H2 __NAME(__highs2, 2)(__H2 a, __H2 b) { return { a.y, b.y }; }
__KILN_BOTH __H2 __lowhigh2highlow(__H2 v) { return { v.y, v.x }; }

/* ---- Arithmetic ---- */

#define __KILN_UNARY(name, pair_name, value)      \
    __KILN_BOTH __H name(__H x) { return value; } \
    __KILN_BOTH __H2 pair_name(__H2 v) { return { name(v.x), name(v.y) }; }
#define __KILN_BINARY(name, pair_name, value)            \
    __KILN_BOTH __H name(__H x, __H y) { return value; } \
    __KILN_BOTH __H2 pair_name(__H2 a, __H2 b) { return { name(a.x, b.x), name(a.y, b.y) }; }
#define __KILN_ARITHMETIC(name, pair_name, op)                                 \
    __KILN_BINARY(name, pair_name, float(x) op float(y))                       \
    __KILN_BINARY(name##_rn, pair_name##_rn, name(x, y))                       \
    __KILN_BINARY(name##_sat, pair_name##_sat, fminf(fmaxf(name(x, y), 0), 1)) \
    __KILN_BINARY(operator op, operator op, name(x, y))                        \
    __KILN_BOTH __H &operator op##=(__H &x, __H y) { return x = x op y; }      \
    __KILN_BOTH __H2 &operator op##=(__H2 &a, __H2 b) { return a = a op b; }
__KILN_ARITHMETIC(__hadd, __hadd2, +) __KILN_ARITHMETIC(__hsub, __hsub2, -)
__KILN_ARITHMETIC(__hmul, __hmul2, *) __KILN_ARITHMETIC(__hdiv, __h2div, /)
__KILN_BINARY(__hmax, __hmax2, fmaxf(x, y)) __KILN_BINARY(__hmin, __hmin2, fminf(x, y))
__KILN_UNARY(__hneg, __hneg2, __RAW{ ushort(x.__x ^ 0x8000) })
__KILN_UNARY(__habs, __habs2, __RAW{ ushort(x.__x & 0x7fff) })
__KILN_UNARY(operator-, operator-, __hneg(x)) __KILN_UNARY(operator+, operator+, x)

/* The product is exact. A sum that was rounded gets an odd last bit on the side of the exact one. */
__KILN_BOTH __H __hfma(__H x, __H y, __H z)
{
    float product = float(x) * float(y), addend = z, sum = product + addend;
    float error = fabsf(product) < fabsf(addend) ? product - (sum - addend) : addend - (sum - product);
    if (error == 0 || !isfinite(sum))
        return sum;
    return __uint_as_float((__float_as_uint(sum) - ((error < 0) != (sum < 0))) | 1);
}
__KILN_BOTH __H2 __hfma2(__H2 a, __H2 b, __H2 c) { return { __hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y) }; }

#define __KILN_COMPARISON(name, op)                                                                       \
    __KILN_BOTH bool operator op(__H x, __H y) { return float(x) op float(y); }                           \
    __KILN_BOTH bool __h##name(__H x, __H y) { return x op y && !isnan(float(x)) && !isnan(float(y)); }   \
    __KILN_BOTH bool __hb##name##2(__H2 a, __H2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
    __KILN_BOTH __H2 __h##name##2(__H2 a, __H2 b) { return { float(__h##name(a.x, b.x)), float(__h##name(a.y, b.y)) }; }
__KILN_COMPARISON(eq, ==) __KILN_COMPARISON(ne, !=) __KILN_COMPARISON(lt, <)
__KILN_COMPARISON(le, <=) __KILN_COMPARISON(gt, >) __KILN_COMPARISON(ge, >=)
__KILN_BOTH bool __hisnan(__H x) { return isnan(float(x)); }
__KILN_BOTH int __hisinf(__H x) { return !isinf(float(x)) ? 0 : x.__x >> 15 ? -1 : 1; }

#define __KILN_FLOAT_FUNCTION(name) __KILN_UNARY(h##name, h2##name, name##f(x))
__KILN_FLOAT_FUNCTION(ceil) __KILN_FLOAT_FUNCTION(cos) __KILN_FLOAT_FUNCTION(exp) __KILN_FLOAT_FUNCTION(exp10)
__KILN_FLOAT_FUNCTION(exp2) __KILN_FLOAT_FUNCTION(floor) __KILN_FLOAT_FUNCTION(log) __KILN_FLOAT_FUNCTION(log10)
__KILN_FLOAT_FUNCTION(log2) __KILN_FLOAT_FUNCTION(rint) __KILN_FLOAT_FUNCTION(rsqrt) __KILN_FLOAT_FUNCTION(sin)
__KILN_FLOAT_FUNCTION(sqrt) __KILN_FLOAT_FUNCTION(tanh) __KILN_FLOAT_FUNCTION(trunc)
__KILN_UNARY(hrcp, h2rcp, 1 / float(x))

/* Templates, so that a source may define its own. */
#define __KILN_ATOMIC_ADD(T, Bits)                                                                     \
    template <class = void> __KILN_INLINE T atomicAdd(T *address, T value)                             \
    {                                                                                                  \
        Bits *bits = reinterpret_cast<Bits *>(address);                                                \
        Bits seen = __scoped_atomic_load_n(bits, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE), old;        \
        do {                                                                                           \
            old = seen;                                                                                \
            seen = atomicCAS(bits, old, __builtin_bit_cast(Bits, __builtin_bit_cast(T, old) + value)); \
        } while (seen != old);                                                                         \
        return __builtin_bit_cast(T, old);                                                             \
    }
__KILN_ATOMIC_ADD(__H, unsigned short)
__KILN_ATOMIC_ADD(__H2, unsigned)

#undef __H
#undef __H2
#undef __RAW
#undef __RAW2
#undef __NAME
