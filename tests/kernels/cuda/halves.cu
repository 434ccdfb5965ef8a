// __half and bfloat16, which need nothing of a device.
//! run halves int[2] 1
//! expect out 10, 0
//! run brains int[2] 1
//! expect out 7, 0
//! run scale --global 2 --local 2 half[]:1,2,3,4 0.5
//! expect data 0.5, 1, 1.5, 2
//! run accumulate --global 64 --local 32 half[4] ushort[2]
//! expect sums 32, 32, 64, 16
//! expect brain 0, 0x4280
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "check.cuh"

__global__ void halves(int *out, float one)
{
    half h = one, third = __float2half(one / 3);
    CHECK(__half_as_ushort(third) == 0x3555 && __half_as_ushort(__float2half_ru(one / 3)) == 0x3556);
    CHECK(__half2float(h + h) == 2 && float(__hmul(h, -h)) == -1 && float(__hdiv(h, 4)) == 0.25f);
    CHECK(float(half(2049 * one)) == 2048 && float(half(int(2051 * one))) == 2052 && __hisinf(half(-7e4f * one)) == -1);
    CHECK(float(__ushort_as_half(one)) == 0x1p-24f && __hisnan(h * __ushort_as_half(0x7e00)));
    CHECK(third < h && __hge(h, h) && !__hne(h, __ushort_as_half(0x7e00)) && __hmax(h, third) == h);
    CHECK(__half2int_rn(2.5f * one) == 2 && __half2int_rd(-third) == -1 && __half2ushort_rz(-h) == 0);
    CHECK(float(hsqrt(half(4 * one))) == 2 && float(hrcp(half(4 * one))) == 0.25f);
    // 2115 lies halfway between two halves, and the addend decides.
    CHECK(float(__hfma(half(45 * one), 47, -0x1p-24f)) == 2114 && float(__hfma(half(45 * one), 47, 0x1p-24f)) == 2116);
    volatile half kept = h;
    kept = third;
    CHECK(half(kept) == third);
    half2 pair = __hfma2(__floats2half2_rn(one, 2), __float2half2_rn(3), __half2half2(h));
    CHECK(__low2float(pair) == 4 && __half22float2(pair).y == 7 && __hbeq2(pair, pair));
}

__global__ void brains(int *out, float one)
{
    nv_bfloat16 b = one;
    CHECK(__bfloat16_as_ushort(b) == 0x3f80 && __bfloat16_as_ushort(__float2bfloat16(one / 3)) == 0x3eab);
    CHECK(__bfloat16_as_ushort(__float2bfloat16_rz(one / 3)) == 0x3eaa && float(__float2bfloat16_rd(-257 * one)) == -258);
    CHECK(float(nv_bfloat16(257 * one)) == 256 && float(nv_bfloat16(259 * one)) == 260);
    CHECK(float(nv_bfloat16(0x40400000 + int(one))) == 0x40800000);
    CHECK(__hisnan(nv_bfloat16(__int_as_float(0x7f800000 + int(one)))));
    b += b;
    CHECK(float(b * b) == 4 && b > nv_bfloat16(1));
    CHECK(__high2float(__halves2bfloat162(b, -b) + __float2bfloat162_rn(5)) == 3);
}

__global__ void scale(half2 *data, half factor)
{
    data[threadIdx.x] *= __half2half2(factor);
}

__global__ void accumulate(half *sums, nv_bfloat16 *brain)
{
    atomicAdd(sums + threadIdx.x % 2, 1);
    atomicAdd(reinterpret_cast<half2 *>(sums + 2), __floats2half2_rn(1, 0.25f));
    atomicAdd(brain + 1, 1.0f);
}
