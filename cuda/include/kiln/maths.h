/* The maths functions that OpenCL C has too. Declarations are enough, since they have its builtins' symbols. */
#pragma once

/* A symbol has the length of its name. `enable_if` breaks the tie for integers in favour of double, as <cmath> does. */
#define __KILN_PREFERRED __attribute__((device, enable_if(true, "")))
#define __KILN_MATHS_1(length, name)                                 \
    __device__ float name##f(float) __asm__("_Z" #length #name "f"); \
    __device__ float name(float);                                    \
    __KILN_PREFERRED double name(double) __asm__("_Z" #length #name "d");
#define __KILN_MIXED(name)                                                                                         \
    template <class T> __KILN_INLINE auto name(T x, double y) -> __kiln_if_float<T> { return name(double(x), y); } \
    template <class T> __KILN_INLINE auto name(double x, T y) -> __kiln_if_float<T> { return name(x, double(y)); }
#define __KILN_MATHS_2(length, name)                                               \
    __device__ float name##f(float, float) __asm__("_Z" #length #name "ff");       \
    __device__ float name(float, float);                                           \
    __KILN_PREFERRED double name(double, double) __asm__("_Z" #length #name "dd"); \
    __KILN_MIXED(name)

template <class T> struct __kiln_widened {};
template <> struct __kiln_widened<float> { typedef double type; };
template <class T> using __kiln_if_float = typename __kiln_widened<T>::type;

__KILN_MATHS_1(4, acos) __KILN_MATHS_1(5, acosh) __KILN_MATHS_1(4, asin) __KILN_MATHS_1(5, asinh)
__KILN_MATHS_1(4, atan) __KILN_MATHS_1(5, atanh) __KILN_MATHS_1(4, cbrt) __KILN_MATHS_1(4, ceil)
__KILN_MATHS_1(3, cos) __KILN_MATHS_1(4, cosh) __KILN_MATHS_1(3, erf) __KILN_MATHS_1(4, erfc)
__KILN_MATHS_1(3, exp) __KILN_MATHS_1(4, exp2) __KILN_MATHS_1(5, exp10) __KILN_MATHS_1(5, expm1)
__KILN_MATHS_1(4, fabs) __KILN_MATHS_1(5, floor) __KILN_MATHS_1(6, lgamma) __KILN_MATHS_1(3, log)
__KILN_MATHS_1(5, log10) __KILN_MATHS_1(5, log1p) __KILN_MATHS_1(4, log2) __KILN_MATHS_1(4, logb)
__KILN_MATHS_1(4, rint) __KILN_MATHS_1(5, round) __KILN_MATHS_1(5, rsqrt) __KILN_MATHS_1(3, sin)
__KILN_MATHS_1(4, sinh) __KILN_MATHS_1(4, sqrt) __KILN_MATHS_1(3, tan) __KILN_MATHS_1(4, tanh)
__KILN_MATHS_1(6, tgamma) __KILN_MATHS_1(5, trunc)
__KILN_MATHS_2(5, atan2) __KILN_MATHS_2(8, copysign) __KILN_MATHS_2(4, fmax) __KILN_MATHS_2(4, fmin)
__KILN_MATHS_2(4, fmod) __KILN_MATHS_2(5, hypot) __KILN_MATHS_2(3, pow)

/* As templates, these lose a tie with the overloads above. */
__device__ float __kiln_pown(float, int) __asm__("_Z4pownfi");
__device__ double __kiln_pown(double, int) __asm__("_Z4powndi");
template <class = void> __KILN_INLINE float pow(float x, int n) { return __kiln_pown(x, n); }
template <class = void> __KILN_INLINE __KILN_PREFERRED double pow(double x, int n) { return __kiln_pown(x, n); }

__device__ float fmaf(float, float, float) __asm__("_Z3fmafff");
__device__ float fma(float, float, float);
__KILN_PREFERRED double fma(double, double, double) __asm__("_Z3fmaddd");

__device__ int abs(int);
__device__ long abs(long);
__device__ long long abs(long long);
__device__ float abs(float) __asm__("_Z4fabsf");
__device__ double abs(double) __asm__("_Z4fabsd");

/* A signed and an unsigned argument compare as unsigned. */
#define __KILN_INTEGER_EXTREME(name, T, symbol)                                     \
    __host__ __device__ T name(T, T);                                               \
    __host__ __device__ unsigned T name(unsigned T, unsigned T);                    \
    __host__ __device__ unsigned T name(T, unsigned T) __asm__("_Z3" #name symbol); \
    __host__ __device__ unsigned T name(unsigned T, T) __asm__("_Z3" #name symbol);
#define __KILN_EXTREME(name)                                                    \
    __KILN_INTEGER_EXTREME(name, int, "jj")                                     \
    __KILN_INTEGER_EXTREME(name, long, "mm")                                    \
    __KILN_INTEGER_EXTREME(name, long long, "yy")                               \
    __host__ __device__ float name(float, float) __asm__("_Z4f" #name "ff");    \
    __host__ __device__ double name(double, double) __asm__("_Z4f" #name "dd"); \
    __KILN_MIXED(name)
__KILN_EXTREME(min)
__KILN_EXTREME(max)

#define __KILN_TEST(name)                                             \
    __KILN_INLINE bool name(float x) { return __builtin_##name(x); }  \
    __KILN_INLINE bool name(double x) { return __builtin_##name(x); } \
    namespace std { using ::name; }
__KILN_TEST(isfinite) __KILN_TEST(isinf) __KILN_TEST(isnan) __KILN_TEST(signbit)

/* ---- The fast forms ---- */

__device__ float __exp10f(float) __asm__("_Z12native_exp10f");
__device__ float __expf(float) __asm__("_Z10native_expf");
__device__ float __fdividef(float, float) __asm__("_Z13native_divideff");
__device__ float __log10f(float) __asm__("_Z12native_log10f");
__device__ float __log2f(float) __asm__("_Z11native_log2f");
__device__ float __logf(float) __asm__("_Z10native_logf");
__device__ float __powf(float, float) __asm__("_Z11native_powrff");
/* Vulkan's own sine and cosine need have only 11 bits, and CUDA promises 21. */
__KILN_INLINE float __cosf(float x) { return cosf(x); }
__KILN_INLINE float __sinf(float x) { return sinf(x); }
__KILN_INLINE float __tanf(float x) { return tanf(x); }

/* ---- Bits ---- */

__device__ int __clz(int) __asm__("_Z3clzi");
__device__ int __popc(unsigned) __asm__("_Z8popcountj");
__device__ int __mulhi(int, int) __asm__("_Z6mul_hiii");
__device__ unsigned __umulhi(unsigned, unsigned) __asm__("_Z6mul_hijj");
__KILN_INLINE int __ffs(int x) { return x ? __builtin_ctz(x) + 1 : 0; }

#define __KILN_AS(name, To, From) \
    __KILN_INLINE To name(From x) { return __builtin_bit_cast(To, x); }
__KILN_AS(__float_as_int, int, float)
__KILN_AS(__float_as_uint, unsigned, float)
__KILN_AS(__int_as_float, float, int)
__KILN_AS(__uint_as_float, float, unsigned)
