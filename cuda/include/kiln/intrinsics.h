/* The intrinsics that fewer kernels use. */
#pragma once

#include "hints.h"
#include "other_maths.h"
#include "other_vectors.h"

__KILN_ATOMICS(_block, __MEMORY_SCOPE_WRKGRP)
/* A kernel shares its memory with no other device, and with the host only between launches. */
__KILN_ATOMICS(_system, __MEMORY_SCOPE_DEVICE)
__KILN_INLINE void __threadfence_system() { __threadfence(); }

__KILN_INLINE __attribute__((noreturn)) void __trap() { __builtin_trap(); }
__KILN_INLINE void __nanosleep(unsigned) {}
__device__ long long clock64() __asm__("_Z20clock_read_sub_groupv");
__device__ long clock() __asm__("_Z20clock_read_sub_groupv");

/* ---- Integers ---- */

__device__ unsigned __brev(unsigned) __asm__("_Z11bit_reversej");
__device__ unsigned long long __brevll(unsigned long long) __asm__("_Z11bit_reversey");
__device__ long long __mul64hi(long long, long long) __asm__("_Z6mul_hixx");
__device__ unsigned long long __umul64hi(unsigned long long, unsigned long long) __asm__("_Z6mul_hiyy");
__device__ int __hadd(int, int) __asm__("_Z4haddii");
__device__ int __rhadd(int, int) __asm__("_Z5rhaddii");
__device__ unsigned __uhadd(unsigned, unsigned) __asm__("_Z4haddjj");
__device__ unsigned __urhadd(unsigned, unsigned) __asm__("_Z5rhaddjj");
__KILN_INLINE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
__KILN_INLINE int __ffsll(long long x) { return x ? __builtin_ctzll(x) + 1 : 0; }
__KILN_INLINE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__KILN_INLINE unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
__KILN_INLINE int __mul24(int x, int y) { return unsigned(int(x * 256u) >> 8) * unsigned(int(y * 256u) >> 8); }
__KILN_INLINE unsigned __usad(unsigned x, unsigned y, unsigned z) { return max(x, y) - min(x, y) + z; }
__KILN_INLINE unsigned __sad(int x, int y, unsigned z) { return unsigned(max(x, y)) - min(x, y) + z; }

__KILN_INLINE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift)
{
    return high << (shift & 31) | low >> 1 >> (~shift & 31);
}
__KILN_INLINE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{
    return low >> (shift & 31) | high << 1 << (~shift & 31);
}
__KILN_INLINE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift)
{
    return shift < 32 ? __funnelshift_l(low, high, shift) : low;
}
__KILN_INLINE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift)
{
    return shift < 32 ? __funnelshift_r(low, high, shift) : high;
}

/* Each function of a byte is applied at 0, 8, 16 and 24 bits. */
#define __KILN_BYTES(f) (f(0) + f(8) + f(16) + f(24))
__KILN_INLINE unsigned __byte_perm(unsigned x, unsigned y, unsigned selector)
{
    auto byte = [=](unsigned at) __attribute__((always_inline)) {
        unsigned choice = selector >> at / 2;
        return ((choice & 4 ? y : x) >> (choice & 3) * 8 & 255) << at;
    };
    return __KILN_BYTES(byte);
}
#define __KILN_DOT(T, Byte, Vector)                                                                               \
    __KILN_INLINE T __dp4a(T x, T y, T sum)                                                                       \
    {                                                                                                             \
        auto product = [=](unsigned at) __attribute__((always_inline)) { return Byte(x >> at) * Byte(y >> at); }; \
        return unsigned(sum) + __KILN_BYTES(product);                                                             \
    }                                                                                                             \
    __KILN_INLINE T __dp4a(Vector x, Vector y, T sum)                                                             \
    {                                                                                                             \
        return __dp4a(__builtin_bit_cast(T, x), __builtin_bit_cast(T, y), sum);                                   \
    }
__KILN_DOT(int, (signed char), char4)
__KILN_DOT(unsigned, (unsigned char), uchar4)

/* ---- Conversions ---- */

__KILN_AS(__double_as_longlong, long long, double)
__KILN_AS(__longlong_as_double, double, long long)
__KILN_INLINE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__KILN_INLINE int __double2loint(double x) { return __double_as_longlong(x); }
__KILN_INLINE double __hiloint2double(int high, int low)
{
    return __longlong_as_double((unsigned long long)high << 32 | unsigned(low));
}

#define __KILN_ROUNDINGS(name, To, From, symbol, code)         \
    __device__ To name##_rn(From) __asm__(symbol "_rte" code); \
    __device__ To name##_rz(From) __asm__(symbol "_rtz" code); \
    __device__ To name##_ru(From) __asm__(symbol "_rtp" code); \
    __device__ To name##_rd(From) __asm__(symbol "_rtn" code);
#define __KILN_CONVERSIONS(T, code, to_T)                                               \
    __KILN_ROUNDINGS(__##T##2int, int, T, "_Z19convert_int_sat", code)                  \
    __KILN_ROUNDINGS(__##T##2uint, unsigned, T, "_Z20convert_uint_sat", code)           \
    __KILN_ROUNDINGS(__##T##2ll, long long, T, "_Z20convert_long_sat", code)            \
    __KILN_ROUNDINGS(__##T##2ull, unsigned long long, T, "_Z21convert_ulong_sat", code) \
    __KILN_ROUNDINGS(__int2##T, T, int, to_T, "i")                                      \
    __KILN_ROUNDINGS(__uint2##T, T, unsigned, to_T, "j")                                \
    __KILN_ROUNDINGS(__ll2##T, T, long long, to_T, "x")                                 \
    __KILN_ROUNDINGS(__ull2##T, T, unsigned long long, to_T, "y")
__KILN_CONVERSIONS(float, "f", "_Z17convert_float")
__KILN_CONVERSIONS(double, "d", "_Z18convert_double")
__KILN_ROUNDINGS(__double2float, float, double, "_Z17convert_float", "d")

/* ---- Arithmetic ---- */

__KILN_INLINE float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
__KILN_INLINE void __sincosf(float x, float *sine, float *cosine) { *sine = __sinf(x), *cosine = __cosf(x); }
__device__ float __tanhf(float) __asm__("_Z4tanhf");
__device__ float __fmaf_rn(float, float, float) __asm__("_Z3fmafff");
__device__ double __fma_rn(double, double, double) __asm__("_Z3fmaddd");

/* These are never fused with another operation. */
#define __KILN_NEAREST(prefix, T)                                                                \
    __KILN_INLINE T prefix##add_rn(T x, T y) { _Pragma("clang fp contract(off)") return x + y; } \
    __KILN_INLINE T prefix##sub_rn(T x, T y) { _Pragma("clang fp contract(off)") return x - y; } \
    __KILN_INLINE T prefix##mul_rn(T x, T y) { _Pragma("clang fp contract(off)") return x * y; }
__KILN_NEAREST(__f, float)
__KILN_NEAREST(__d, double)
__KILN_INLINE double __ddiv_rn(double x, double y) { return x / y; }
__KILN_INLINE double __drcp_rn(double x) { return 1 / x; }
__KILN_INLINE double __dsqrt_rn(double x) { return sqrt(x); }

/* The error of the nearest sum tells which way it was rounded. An exact sum of zero is negative when rounded down. */
template <class T> __KILN_INLINE T __kiln_add_up(T x, T y)
{
    T sum = x + y, large = fabs(x) < fabs(y) ? y : x, small = fabs(x) < fabs(y) ? x : y;
    bool is_low = isinf(sum) ? isfinite(large) : small > sum - large;
    return is_low ? nextafter(sum, T(__builtin_inff())) : sum;
}
template <class T> __KILN_INLINE T __kiln_add_to_zero(T x, T y)
{
    return x + y < 0 ? __kiln_add_up(x, y) : x + y > 0 ? -__kiln_add_up(-x, -y) : x + y;
}
#define __KILN_DIRECTED_SUMS(prefix, T)                                           \
    __KILN_INLINE T prefix##add_ru(T x, T y) { return __kiln_add_up(x, y); }      \
    __KILN_INLINE T prefix##add_rd(T x, T y) { return -__kiln_add_up(-x, -y); }   \
    __KILN_INLINE T prefix##add_rz(T x, T y) { return __kiln_add_to_zero(x, y); } \
    __KILN_INLINE T prefix##sub_ru(T x, T y) { return prefix##add_ru(x, -y); }    \
    __KILN_INLINE T prefix##sub_rd(T x, T y) { return prefix##add_rd(x, -y); }    \
    __KILN_INLINE T prefix##sub_rz(T x, T y) { return prefix##add_rz(x, -y); }
__KILN_DIRECTED_SUMS(__f, float)
__KILN_DIRECTED_SUMS(__d, double)

/* A double holds a product of floats exactly, and a quotient or a root so closely that it rounds as the exact one. */
#define __KILN_THROUGH_DOUBLE(mode)                                                                    \
    __KILN_INLINE float __fdiv##mode(float x, float y) { return __double2float##mode(double(x) / y); } \
    __KILN_INLINE float __frcp##mode(float x) { return __fdiv##mode(1, x); }                           \
    __KILN_INLINE float __fsqrt##mode(float x) { return __double2float##mode(sqrt(double(x))); }
#define __KILN_DIRECTED_FLOATS(mode)                                                                   \
    __KILN_THROUGH_DOUBLE(mode)                                                                        \
    __KILN_INLINE float __fmul##mode(float x, float y) { return __double2float##mode(double(x) * y); } \
    __KILN_INLINE float __fmaf##mode(float x, float y, float z)                                        \
    {                                                                                                  \
        return __double2float##mode(__dadd##mode(double(x) * y, z));                                   \
    }
__KILN_THROUGH_DOUBLE(_rn)
__KILN_DIRECTED_FLOATS(_rz)
__KILN_DIRECTED_FLOATS(_ru)
__KILN_DIRECTED_FLOATS(_rd)
__KILN_INLINE float __frsqrt_rn(float x) { return 1 / sqrt(double(x)); }

/* Doubles have no wider type. The nearest result is corrected by the sign of its error, which fma finds among the
 * operands' fractions, where nothing can underflow. It is NaN if an operand is not finite. */
struct __kiln_nearest {
    double value, error;
    __KILN_INLINE double _ru() const { return error > 0 ? nextafter(value, __builtin_inf()) : value; }
    __KILN_INLINE double _rd() const { return error < 0 ? nextafter(value, -__builtin_inf()) : value; }
    __KILN_INLINE double _rz() const { return signbit(value) ? _ru() : _rd(); }
};
__KILN_INLINE __kiln_nearest __kiln_product(double x, double y)
{
    int m, n;
    double a = frexp(x, &m), b = frexp(y, &n), product = x * y;
    return { product, fma(a, b, -ldexp(product, -m - n)) };
}
__KILN_INLINE __kiln_nearest __kiln_quotient(double x, double y)
{
    int m, n;
    double a = frexp(x, &m), b = frexp(y, &n), quotient = x / y;
    return { quotient, fma(-ldexp(quotient, n - m), b, a) * b };
}
__KILN_INLINE __kiln_nearest __kiln_root(double x)
{
    int n;
    frexp(x, &n);
    double root = sqrt(x), scaled = ldexp(root, -(n / 2));
    return { root, fma(-scaled, scaled, ldexp(x, n / 2 * -2)) };
}
#define __KILN_DIRECTED_DOUBLES(mode)                                                              \
    __KILN_INLINE double __dmul##mode(double x, double y) { return __kiln_product(x, y).mode(); }  \
    __KILN_INLINE double __ddiv##mode(double x, double y) { return __kiln_quotient(x, y).mode(); } \
    __KILN_INLINE double __drcp##mode(double x) { return __ddiv##mode(1, x); }                     \
    __KILN_INLINE double __dsqrt##mode(double x) { return __kiln_root(x).mode(); }
__KILN_DIRECTED_DOUBLES(_rz)
__KILN_DIRECTED_DOUBLES(_ru)
__KILN_DIRECTED_DOUBLES(_rd)
