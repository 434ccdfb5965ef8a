// The maths functions and intrinsics. `one` is 1, so that nothing is folded.
//! case floats
//! run floats int[2] 1
//! expect out 22, 0
//! run integers int[2] 1
//! expect out 16, 0
//! case doubles
//! options -DDOUBLES
//! targets opencl vulkan-all
//! run doubles int[2] 1
//! expect out 14, 0
#include <cmath>
#include <complex>
#include <cuComplex.h>

#include "check.cuh"

__device__ bool near(float x, float y) { return fabsf(x - y) < 1e-3f; }

__global__ void floats(int *out, float one)
{
    float sine, cosine, whole;
    int exponent;
    sincosf(one, &sine, &cosine);
    CHECK(near(sine, 0.84147f) && near(cosine, 0.5403f) && near(tanhf(one), 0.76159f) && near(erff(one), 0.8427f));
    CHECK(near(expf(one), 2.71828f) && near(__expf(one), 2.71828f) && near(std::exp(one), 2.71828f));
    CHECK(near(logf(2 * one), 0.69315f) && near(__log2f(8 * one), 3) && near(rsqrtf(4 * one), 0.5f));
    CHECK(near(powf(-2 * one, 3), -8) && near(pow(3 * one, 2), 9) && near(__powf(2 * one, 3), 8));
    CHECK(near(__fdividef(one, 4), 0.25f) && near(normcdff(one), 0.84134f) && near(norm3df(one, 2, 2), 3));
    CHECK(fmaxf(one, NAN) == 1 && max(one, NAN) == 1 && min(-one, 2.0f) == -1 && abs(-1.5f * one) == 1.5f);
    CHECK(roundf(2.5f * one) == 3 && rintf(2.5f * one) == 2 && floor(-0.5f * one) == -1 && lroundf(-2.5f * one) == -3);
    CHECK(frexpf(12 * one, &exponent) == 0.75f && exponent == 4 && ldexpf(one, 5) == 32);
    CHECK(modff(2.25f * one, &whole) == 0.25f && whole == 2 && fmodf(7 * one, 4) == 3);
    CHECK(std::remainder(7 * one, 4.0f) == -1 && std::nextafter(one, 2.0f) == 1 + 0x1p-23f);
    CHECK(isnan(one * NAN) && std::isinf(one * INFINITY) && isfinite(one) && signbit(-one));
    CHECK(fmaf(one + 0x1p-12f, one + 0x1p-12f, -1) == 0x1p-11f + 0x1p-24f);
    CHECK(__fadd_rn(__fmul_rn(one + 0x1p-12f, one + 0x1p-12f), -1) == 0x1p-11f);
    CHECK(__fadd_ru(one, 1e-30f) == 1 + 0x1p-23f && __fadd_rd(one, 1e-30f) == 1 && __fadd_ru(one, one) == 2);
    CHECK(__fsub_rz(one, 1e-30f) == 1 - 0x1p-24f && __fadd_rd(3e38f * one, 3e38f) == __FLT_MAX__);
    cuComplex quotient = cuCdivf(make_cuComplex(-5 * one, 10), make_cuComplex(3, 4));
    CHECK(near(quotient.x, 1) && near(quotient.y, 2) && near(cuCabsf(cuCmulf(quotient, quotient)), 5));
    CHECK((std::complex<float>(one, 2) * std::complex<float>(3, 4)).real() == -5);
    CHECK(__saturatef(2 * one) == 1 && __saturatef(one * NAN) == 0);
    CHECK(__float2int_rn(2.5f * one) == 2 && __float2int_ru(2.1f * one) == 3 && __float2int_rd(-2.1f * one) == -3);
    CHECK(__float2int_rz(1e20f * one) == __INT_MAX__ && __float2uint_rn(-one) == 0);
    CHECK(__int2float_ru(16777216 + int(one)) == 16777218 && __uint2float_rz(-int(one)) == 4294967040.0f);
    CHECK(__float_as_uint(one) == 0x3f800000 && __int_as_float(0x40000000) == 2 * one);
}

__global__ void integers(int *out, int one)
{
    CHECK(min(-one, 2) == -1 && min(-one, 2u) == 2 && max(one, 7) == 7 && abs(-3 * one) == 3);
    CHECK(max(1ll << 40, one * 1ll) == 1ll << 40 && min(size_t(-one), size_t(5)) == 5 && llabs(-one) == 1);
    CHECK(__clz(one) == 31 && __clz(one - 1) == 32 && __clzll(one) == 63 && __clzll(one - 1) == 64);
    CHECK(__ffs(8 * one) == 4 && __ffs(one - 1) == 0 && __ffsll((long long)one << 40) == 41);
    CHECK(__popc(255 * one) == 8 && __popcll(-one) == 64);
    CHECK(__brev(3 * one) == 0xc0000000 && __brevll(one) == 1ull << 63);
    CHECK(__mulhi(-one, 5) == -1 && __umulhi(-one, 5) == 4 && __umul64hi(-one, 5) == 4 && __mul64hi(-one, 5) == -1);
    CHECK(__mul24(0x1fffffe * one, 3) == -6 && __umul24(0x1000002 * one, 3) == 6);
    CHECK(__sad(-one, 4, 10) == 15 && __usad(one, 4, 10) == 13);
    CHECK(__hadd(__INT_MAX__, one) == 1 << 30 && __rhadd(one, 2) == 2 && __uhadd(-one, 1) == 1u << 31);
    CHECK(__byte_perm(0x33221100 * one, 0x77665544, 0x1470) == 0x11447700);
    CHECK(__funnelshift_l(0x80000000, one, 33 * one) == 3 && __funnelshift_lc(5, 6, 40 * one) == 5);
    CHECK(__funnelshift_r(2, one, one) == 0x80000001 && __funnelshift_rc(5, 6, 40 * one) == 6);
    CHECK(__dp4a(0x01ff0203 * one, 0x04050607, 100) == 132 && __dp4a(0xff00u * one, 0x200u, 1u) == 511);
    CHECK(sizeof(float3) == 12 && alignof(float4) == 16 && alignof(char4) == 4 && alignof(double2) == 16);
    CHECK(make_short4(1, 2, 3, one).w == 1 && __ldg(out) == 16 && __ldcs(out) == 16);
}

#ifdef DOUBLES
__global__ void doubles(int *out, int whole)
{
    double one = whole;
    float narrow = whole;
    CHECK(sizeof sqrt(whole) == 8 && sizeof sqrt(narrow) == 4 && sizeof pow(narrow, one) == 8);
    CHECK(fabs(sqrt(2 * whole) - 1.4142135623730951) < 1e-15 && fabs(exp(one) - 2.718281828459045) < 1e-14);
    CHECK(max(narrow, 1 + 1e-12) == 1 + 1e-12 && fmin(0.5, narrow) == 0.5);
    CHECK(__double2hiint(one) == 0x3ff00000 && __hiloint2double(0x3ff00000, whole) == 1 + 0x1p-52);
    CHECK(__double2float_ru(one + 1e-12) == 1 + 0x1p-23f && __double2int_rd(-0.5 * one) == -1);
    CHECK(__dadd_ru(one, 1e-300) == 1 + 0x1p-52 && __dadd_rd(one, -1e-300) == 1 - 0x1p-53);
    CHECK(__fdiv_rn(narrow, 3) == 0x1.555556p-2f && __fdiv_rd(narrow, 3) == 0x1.555554p-2f);
    CHECK(__fsqrt_rn(2 * narrow) == 0x1.6a09e6p0f && __fsqrt_ru(2 * narrow) == 0x1.6a09e8p0f);
    CHECK(__fmul_ru(narrow + 0x1p-23f, narrow + 0x1p-23f) == 1 + 0x3p-23f);
    CHECK(__fmaf_rd(narrow, narrow, -1e-30f) == 1 - 0x1p-24f);
    CHECK(__dmul_ru(one + 0x1p-52, one + 0x1p-52) == 1 + 0x3p-52 && __dmul_rz(-1e300 * one, 1e300) == -__DBL_MAX__);
    CHECK(__ddiv_rd(one, 3) == 0x1.5555555555555p-2 && __ddiv_rd(one, -3) == -0x1.5555555555556p-2);
    CHECK(__dsqrt_rd(2 * one) == 0x1.6a09e667f3bccp0 && __dsqrt_ru(4 * one) == 2 && __dmul_ru(one, 0) == 0);
    CHECK(__double_as_longlong(one) == 0x3ffll << 52);
}
#endif
