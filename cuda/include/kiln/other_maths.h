/* The maths functions that fewer kernels use. */
#pragma once

__KILN_MATHS_1(5, cospi) __KILN_MATHS_1(5, sinpi)
__KILN_MATHS_2(4, fdim) __KILN_MATHS_2(9, nextafter) __KILN_MATHS_2(9, remainder)

/* Defines name(T...) and, for float, namef. */
#define __KILN_FUNCTION(Result, name, parameters, value) \
    static __KILN_INLINE Result name parameters { return value; }
#define __KILN_OTHER_MATHS(T, f, code)                                                                          \
    __device__ T ldexp##f(T, int) __asm__("_Z5ldexp" code "i");                                                 \
    __device__ T scalbn##f(T, int) __asm__("_Z5ldexp" code "i");                                                \
    __device__ T nearbyint##f(T) __asm__("_Z4rint" code);                                                       \
    __device__ int ilogb##f(T) __asm__("_Z5ilogb" code);                                                        \
    __device__ T frexp##f(T, int *) __asm__("_Z5frexp" code "PU3AS4i");                                         \
    __device__ T modf##f(T, T *) __asm__("_Z4modf" code "PU3AS4" code);                                         \
    __device__ T remquo##f(T, T, int *) __asm__("_Z6remquo" code code "PU3AS4i");                               \
    __KILN_FUNCTION(long, lrint##f, (T x), rint(x))                                                             \
    __KILN_FUNCTION(long, lround##f, (T x), round(x))                                                           \
    __KILN_FUNCTION(long long, llrint##f, (T x), rint(x))                                                       \
    __KILN_FUNCTION(long long, llround##f, (T x), round(x))                                                     \
    __KILN_FUNCTION(void, sincos##f, (T x, T *sine, T *cosine), void((*sine = sin(x), *cosine = cos(x))))       \
    __KILN_FUNCTION(void, sincospi##f, (T x, T *sine, T *cosine), void((*sine = sinpi(x), *cosine = cospi(x)))) \
    __KILN_FUNCTION(T, rcbrt##f, (T x), 1 / cbrt(x))                                                            \
    __KILN_FUNCTION(T, rhypot##f, (T x, T y), 1 / hypot(x, y))                                                  \
    __KILN_FUNCTION(T, norm3d##f, (T x, T y, T z), hypot(hypot(x, y), z))                                       \
    __KILN_FUNCTION(T, norm4d##f, (T x, T y, T z, T w), hypot(hypot(x, y), hypot(z, w)))                        \
    __KILN_FUNCTION(T, rnorm3d##f, (T x, T y, T z), 1 / norm3d##f(x, y, z))                                     \
    __KILN_FUNCTION(T, rnorm4d##f, (T x, T y, T z, T w), 1 / norm4d##f(x, y, z, w))                             \
    __KILN_FUNCTION(T, normcdf##f, (T x), erfc(x * T(-0.70710678118654752440)) / 2)
__KILN_OTHER_MATHS(float, f, "f")
__KILN_OTHER_MATHS(float, , "f")
__KILN_OTHER_MATHS(double, , "d")

__KILN_FUNCTION(float, nanf, (const char *), __builtin_nanf(""))
__KILN_FUNCTION(double, nan, (const char *), __builtin_nan(""))
__KILN_FUNCTION(float, fdividef, (float x, float y), x / y)
__device__ long labs(long) __asm__("_Z3absl");
__device__ long long llabs(long long) __asm__("_Z3absx");
__host__ __device__ unsigned umin(unsigned, unsigned) __asm__("_Z3minjj");
__host__ __device__ unsigned umax(unsigned, unsigned) __asm__("_Z3maxjj");
__host__ __device__ long long llmin(long long, long long) __asm__("_Z3minxx");
__host__ __device__ long long llmax(long long, long long) __asm__("_Z3maxxx");
__host__ __device__ unsigned long long ullmin(unsigned long long, unsigned long long) __asm__("_Z3minyy");
__host__ __device__ unsigned long long ullmax(unsigned long long, unsigned long long) __asm__("_Z3maxyy");
