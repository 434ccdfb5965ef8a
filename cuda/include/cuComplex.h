/* Complex numbers as vectors of two. */
#pragma once

#include "kiln/other_vectors.h"

/* The quotient scales its operands, so that their squares do not overflow. */
#define __KILN_COMPLEX(Complex, T, f)                                                                                \
    typedef T##2 Complex;                                                                                            \
    __KILN_BOTH Complex make_##Complex(T real, T imaginary) { return { real, imaginary }; }                          \
    __KILN_BOTH T cuCreal##f(Complex z) { return z.x; }                                                              \
    __KILN_BOTH T cuCimag##f(Complex z) { return z.y; }                                                              \
    __KILN_BOTH T cuCabs##f(Complex z) { return hypot(z.x, z.y); }                                                   \
    __KILN_BOTH Complex cuConj##f(Complex z) { return { z.x, -z.y }; }                                               \
    __KILN_BOTH Complex cuCadd##f(Complex a, Complex b) { return { a.x + b.x, a.y + b.y }; }                         \
    __KILN_BOTH Complex cuCsub##f(Complex a, Complex b) { return { a.x - b.x, a.y - b.y }; }                         \
    __KILN_BOTH Complex cuCmul##f(Complex a, Complex b) { return { a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x }; } \
    __KILN_BOTH Complex cuCfma##f(Complex a, Complex b, Complex c) { return cuCadd##f(cuCmul##f(a, b), c); }         \
    __KILN_BOTH Complex cuCdiv##f(Complex a, Complex b)                                                              \
    {                                                                                                                \
        T scale = fabs(b.x) + fabs(b.y), x = b.x / scale, y = b.y / scale, norm = x * x + y * y;                     \
        Complex product = cuCmul##f({ a.x / scale, a.y / scale }, { x, -y });                                        \
        return { product.x / norm, product.y / norm };                                                               \
    }
__KILN_COMPLEX(cuFloatComplex, float, f)
__KILN_COMPLEX(cuDoubleComplex, double, )

typedef cuFloatComplex cuComplex;
__KILN_BOTH cuComplex make_cuComplex(float real, float imaginary) { return { real, imaginary }; }
