/* The float type that the library is being compiled for, its fields, and what the library may ask of a device.
 *
 * Within the library `/` and OpenCL's builtins are the device's own instructions, with Vulkan's guarantees only:
 *   + - *                 rounded to nearest, and never fused or reordered; mad() may be fused
 *   /                     2.5 ulp, for a divisor between 2^-126 and 2^126
 *   sqrt, rsqrt           about 5 ulp and 2 ulp, for a positive argument
 *   floor, rint...        exact, but for the sign of zero, infinity and NaN
 *   min, max, fmin        exact, but for the sign of zero; a NaN gives way to a number
 * Any of them may flush denormals, so special values are told by their bits. The functions with OpenCL's guarantees are
 * those named EXPORT(name). One with two results returns them as a vector. */
#ifndef KILN_VULKAN_LIB_REAL_H
#define KILN_VULKAN_LIB_REAL_H

#if BITS == 32
typedef float real;
typedef float2 real2;
typedef float4 real4;
typedef uint word;
#define FRACTION_BITS 23
#define BIAS 127
#define EXPORT(name) name##_f32
#else
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double2 real2;
typedef double4 real4;
typedef ulong word;
#define FRACTION_BITS 52
#define BIAS 1023
#define EXPORT(name) name##_f64
#endif

/* Small helpers vanish into their callers. Large ones stay functions, so that a module holds each once. */
#define INLINE static inline __attribute__((always_inline))
#define SHARED __attribute__((noinline))

/* LLVM can turn a branch around one of its own intrinsics into a selection, but not one around a call. */
#define floor(x) __builtin_elementwise_floor(x)
#define rint(x) __builtin_elementwise_roundeven(x)
#define min(x, y) __builtin_elementwise_min(x, y)
#define max(x, y) __builtin_elementwise_max(x, y)
#define clz(x) __builtin_clzg(x, BITS)
#define mad(a, b, c) multiply_add(a, b, c)

INLINE real multiply_add(real a, real b, real c)
{
#pragma OPENCL FP_CONTRACT ON
    return a * b + c;
}

/* 0 or 1. A driver's compiler cannot tell which if `hidden` is 1; otherwise that is the host's choice. LLVM does not
 * look into a weak function, whose body vulkan_probes() replaces. */
__attribute__((weak)) SHARED uint probe_bit(uint hidden) __asm__("kiln.probe_bit");
uint probe_bit(__attribute__((unused)) uint hidden)
{
    return 0;
}

#define SIGN_BIT ((word)1 << (BITS - 1))
#define HIDDEN_BIT ((word)1 << FRACTION_BITS)
#define INFINITY_BITS (SIGN_BIT - HIDDEN_BIT)
#define INFINITE from_bits(INFINITY_BITS)
#define NOT_A_NUMBER from_bits(INFINITY_BITS | HIDDEN_BIT >> 1)

INLINE word to_bits(real x)
{
    return __builtin_astype(x, word);
}

INLINE real from_bits(word bits)
{
    return __builtin_astype(bits, real);
}

/* These order as the magnitudes do, with NaN above infinity. */
INLINE word magnitude_bits(real x)
{
    return to_bits(x) & ~SIGN_BIT;
}

INLINE real magnitude(real x)
{
    return from_bits(magnitude_bits(x));
}

INLINE bool is_negative(real x)
{
    return to_bits(x) >= SIGN_BIT;
}

INLINE bool is_zero(real x)
{
    return magnitude_bits(x) == 0;
}

INLINE bool is_finite(real x)
{
    return magnitude_bits(x) < INFINITY_BITS;
}

INLINE bool is_infinite(real x)
{
    return magnitude_bits(x) == INFINITY_BITS;
}

INLINE bool is_nan(real x)
{
    return magnitude_bits(x) > INFINITY_BITS;
}

/* Finite and not zero. */
INLINE bool is_ordinary(real x)
{
    return magnitude_bits(x) - 1 < INFINITY_BITS - 1;
}

INLINE bool is_ordinary_and_positive(real x)
{
    return to_bits(x) - 1 < INFINITY_BITS - 1;
}

/* Whether |x| < limit; false for NaN. */
INLINE bool is_below(real x, real limit)
{
    return magnitude_bits(x) < to_bits(limit);
}

INLINE real with_sign(real x, real sign)
{
    return from_bits(magnitude_bits(x) | (to_bits(sign) & SIGN_BIT));
}

INLINE real times_sign(real x, real sign)
{
    return from_bits(to_bits(x) ^ (to_bits(sign) & SIGN_BIT));
}

INLINE real negate_if(real x, bool condition)
{
    return from_bits(to_bits(x) ^ (condition ? SIGN_BIT : 0));
}

/* n must be the exponent of a normal number. */
INLINE real power_of_two(int n)
{
    return from_bits((word)(n + BIAS) << FRACTION_BITS);
}

/* x 2^n, for x near 1 and n up to twice the range of exponents. */
INLINE real scale(real x, int n)
{
    return x * power_of_two(n >> 1) * power_of_two(n - (n >> 1));
}

/* The stored exponent less its bias. */
INLINE int exponent_field(real x)
{
    return (int)(magnitude_bits(x) >> FRACTION_BITS) - BIAS;
}

/* |x| = significand 2^(exponent - FRACTION_BITS), where the significand's leading one is HIDDEN_BIT. */
typedef struct Parts {
    word significand;
    int exponent;
} Parts;

/* The bits of a positive, ordinary number, or for a denormal those of its normal multiple by 2^(BIAS - 1). */
INLINE word normal_bits(word bits)
{
    return bits < HIDDEN_BIT ? to_bits(from_bits(bits | to_bits(1)) - 1) : bits;
}

/* The bias of the exponent in those. */
INLINE int normal_bias(word bits)
{
    return bits < HIDDEN_BIT ? 2 * BIAS - 1 : BIAS;
}

/* For an ordinary x, which may be denormal. */
INLINE Parts take_apart(real x)
{
    word bits = normal_bits(magnitude_bits(x));
    return (Parts){ (bits & (HIDDEN_BIT - 1)) | HIDDEN_BIT,
                    (int)(bits >> FRACTION_BITS) - normal_bias(magnitude_bits(x)) };
}

/* Between 1 and 2. */
INLINE real significand_of(Parts parts)
{
    return from_bits(parts.significand | to_bits(1));
}

/* The coefficients start with the constant term. */
#define POLYNOMIAL(argument, ...)                                                                                \
    ({                                                                                                           \
        const real coefficients[] = { __VA_ARGS__ };                                                             \
        const int degree = sizeof coefficients / sizeof(real) - 1;                                               \
        real variable = argument, horner = coefficients[degree];                                                 \
        _Pragma("unroll") for (int i = degree - 1; i >= 0; i--) horner = mad(horner, variable, coefficients[i]); \
        horner;                                                                                                  \
    })

#endif
