// From the random generator. A value loaded before a barrier feeds a long expression, and its memory then changes.
//! options --verify-each -w -cl-std=CL3.0
//! targets opencl
//! run generated --global 8 --local 4 uint[16]
//!   uint[128]:step(126470873,2355008333) uint[16]:step(126470873,2355008333)
//!   local:256 uint:126470873 ulong:17065006377079613648
//! expect 0 653785466,3797305982,1120796827,1127117799,2539387730,2516565035,3387524877,2092348456,0,0,4294967295,0,1249835386,1944518811,3156998994,3022554893
//! expect 1 hash 00d32e2d
typedef char __attribute__((may_alias)) any_char; typedef char2 __attribute__((may_alias)) any_char2; typedef char3 __attribute__((may_alias)) any_char3; typedef char4 __attribute__((may_alias)) any_char4; typedef char8 __attribute__((may_alias)) any_char8; typedef char16 __attribute__((may_alias)) any_char16;
typedef uchar __attribute__((may_alias)) any_uchar; typedef uchar2 __attribute__((may_alias)) any_uchar2; typedef uchar3 __attribute__((may_alias)) any_uchar3; typedef uchar4 __attribute__((may_alias)) any_uchar4; typedef uchar8 __attribute__((may_alias)) any_uchar8; typedef uchar16 __attribute__((may_alias)) any_uchar16;
typedef short __attribute__((may_alias)) any_short; typedef short2 __attribute__((may_alias)) any_short2; typedef short3 __attribute__((may_alias)) any_short3; typedef short4 __attribute__((may_alias)) any_short4; typedef short8 __attribute__((may_alias)) any_short8; typedef short16 __attribute__((may_alias)) any_short16;
typedef ushort __attribute__((may_alias)) any_ushort; typedef ushort2 __attribute__((may_alias)) any_ushort2; typedef ushort3 __attribute__((may_alias)) any_ushort3; typedef ushort4 __attribute__((may_alias)) any_ushort4; typedef ushort8 __attribute__((may_alias)) any_ushort8; typedef ushort16 __attribute__((may_alias)) any_ushort16;
typedef int __attribute__((may_alias)) any_int; typedef int2 __attribute__((may_alias)) any_int2; typedef int3 __attribute__((may_alias)) any_int3; typedef int4 __attribute__((may_alias)) any_int4; typedef int8 __attribute__((may_alias)) any_int8; typedef int16 __attribute__((may_alias)) any_int16;
typedef uint __attribute__((may_alias)) any_uint; typedef uint2 __attribute__((may_alias)) any_uint2; typedef uint3 __attribute__((may_alias)) any_uint3; typedef uint4 __attribute__((may_alias)) any_uint4; typedef uint8 __attribute__((may_alias)) any_uint8; typedef uint16 __attribute__((may_alias)) any_uint16;
typedef long __attribute__((may_alias)) any_long; typedef long2 __attribute__((may_alias)) any_long2; typedef long3 __attribute__((may_alias)) any_long3; typedef long4 __attribute__((may_alias)) any_long4; typedef long8 __attribute__((may_alias)) any_long8; typedef long16 __attribute__((may_alias)) any_long16;
typedef ulong __attribute__((may_alias)) any_ulong; typedef ulong2 __attribute__((may_alias)) any_ulong2; typedef ulong3 __attribute__((may_alias)) any_ulong3; typedef ulong4 __attribute__((may_alias)) any_ulong4; typedef ulong8 __attribute__((may_alias)) any_ulong8; typedef ulong16 __attribute__((may_alias)) any_ulong16;
typedef struct __attribute__((may_alias)) { long m0; uchar4 m1; long m2; int m3; } S_1;
typedef struct __attribute__((may_alias)) { short2 m0[3]; } S_2;
typedef union __attribute__((may_alias)) { int m0[6]; ushort m1[3]; ulong m2[3]; uint m3[2]; } U_3;
__attribute__((noinline)) void wait_4(void) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}
kernel void generated(uint global *out, any_uint global *data, any_ulong2 constant *inputs, uint4 local *scratch, uint uniform, ulong wide) {
    int fuel = 4;
    uint item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_uint global *mine = data + item * 16;
    uint own[16] __attribute__((aligned(16)));
    for (int k = 0; k < 16; k++) own[k] = ((any_uint global *)mine)[k ^ 1];
    ushort v1 = ((ushort)((ulong)mine[12]));
    S_1 v2[4] = {{((long)inputs[3].even), ((uchar4)(((uchar)own[7]))), ((long)0xdb39c667171e7bbeUL), ((int)0x567f6598U)}, {((long)0x7fffffffffffffffUL), ((uchar4)((uchar)0x7bU)), ((long)0xffffffffffffffffUL), ((int)0x7c11c6dcU)}, {((long)hash), ((uchar4)((uchar)0x80U)), ((long)0x1UL), ((int)0x3ffU)}, {((long)0x8000000000000000UL), ((uchar4)((uchar)0x0U)), ((long)own[3]), ((int)0x4798f370U)}};
    S_2 v3 = {{((short2)(((short)wide))), ((short2)((short)0xfffcU)), ((short2)(((short)((ulong)item))))}};
    short v4 = as_short(((ushort)v2[1].m0));
    U_3 v5[3] = {{{((int)0xffff8000U), ((int)0x1cU), ((int)0x7fffffffU), ((int)0x2a7a66cbU), ((int)0x7fffffffU), ((int)0x4U)}}, {{((int)0xffffffffU), ((int)0x7fffffffU), ((int)0x200000U), ((int)0xc077086fU), ((int)0xfffffffcU), ((int)0x6U)}}, {{((int)0x16U), ((int)0x4U), ((int)0xfffffU), ((int)0x4000U), ((int)0x80000000U), ((int)0xecf51ad6U)}}};
    char4 v6[4] = {((char4)(((char)0x24U), ((char)0x2U), ((char)0x0U), ((char)0xe0U))), ((char4)(((char)v5[1].m3[0]))), ((char4)(((char)0x0U), ((char)0x1U), ((char)0x80U), ((char)0xcU))), ((char4)(((char)0x0U), ((char)0xe5U), ((char)0x16U), ((char)0x3U)))};
    char i8 = 0;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((uint)0x11U);
    v2[2].m2 ^= as_long(((uint2)(((uint)0xfffffc00U), ((uint)(*((any_ushort global *)((any_uchar global *)mine + 5 * 2)))))));
    wait_4();
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(data + get_group_id(0) * 64)[(lane + 3) % 4 * 16 + 10];
    wait_4();
    label9:;
    if (((((short)0x7fffU) < ((short)v5[1].m0[4])) || (((uint)v5[1].m0[0]) != ((uint)(*((any_long constant *)((any_uchar constant *)inputs + 6 * 8))))))) {
        if (((((int)mine[(((ulong)(*((any_long constant *)((any_uchar constant *)inputs + 2 * 8)))) % 16)]) & 32) != 0) && fuel-- > 0) goto label9;
        v2[(((uint)(rhadd(((uint)0xdU), ((uint)0x19U)))) % 4)].m0 ^= ((long)wide);
    }
    for (i8 = 1 * 3; i8 > 0; i8 >>= 1) {
        v5[0].m3[(((ushort)((char)v4)) % 2)] ^= ((uint)(*((any_ushort2 private *)((any_uchar private *)own + (((ulong)v4) % 16) * 4))).s0);
    }
    __builtin_memcpy(((any_long global *)((any_uchar global *)mine + 2 * 8)), ((any_long private *)((any_uchar private *)own + (((ulong)((int)v2[1].m0)) % 3) * 8)), (((ushort)v2[3].m2) % 7) * 8);
    __builtin_memset(((any_int private *)((any_uchar private *)own + (((ulong)0x25UL) % 5) * 4)), ((uint)(((uint)0x7fffffffU) - ((uint)0x0U))) & 255, (((ulong)((unsigned _BitInt(53))((unsigned _BitInt(53))(unsigned _BitInt(53))((ushort)v5[0].m2[0]) <= (unsigned _BitInt(53))(unsigned _BitInt(53))((uint)v5[2].m2[0]) ? (unsigned _BitInt(53))((ushort)v5[0].m2[0]) : (unsigned _BitInt(53))2) >> 0)) % 13) * 4);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v4;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v1;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v5[2].m0[0];
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v5[2].m1[2];
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v5[0].m3[1];
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v5[0].m2[1] + 3 * (uint)(v5[0].m2[1] >> 32);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v6[3].s3 + 3 * (uint)v6[3].s0 + 5 * (uint)v6[3].s2;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v2[3].m2 + 3 * (uint)(v2[3].m2 >> 32);
    for (int k = 0; k < 16; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)own[k];
    atomic_or(out + 10, hash);
    ((any_ushort global *)(out + 12))[item] = (ushort)hash;
    out[item] = hash;
}
