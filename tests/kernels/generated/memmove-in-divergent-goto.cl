// From the random generator. A memmove, which becomes a loop, inside one that work-items leave in different turns.
//! options --verify-each -w -cl-std=CL3.0
//! targets opencl
//! run generated --global 8 --local 4 uint[16]
//!   uint[128]:step(3679652608,3443308099) uint[16]:step(3679652608,3443308099)
//!   local:256 uint:3679652608 ulong:2327587822033606823
//! expect 0 4010636973,2733656935,2387087294,1652103924,3108739663,3686410356,405952694,3457393565,0,0,0,0,4106119085,2645980239,0,0
//! expect 1 hash 19243db1
typedef char __attribute__((may_alias)) any_char; typedef char2 __attribute__((may_alias)) any_char2; typedef char3 __attribute__((may_alias)) any_char3; typedef char4 __attribute__((may_alias)) any_char4; typedef char8 __attribute__((may_alias)) any_char8; typedef char16 __attribute__((may_alias)) any_char16;
typedef uchar __attribute__((may_alias)) any_uchar; typedef uchar2 __attribute__((may_alias)) any_uchar2; typedef uchar3 __attribute__((may_alias)) any_uchar3; typedef uchar4 __attribute__((may_alias)) any_uchar4; typedef uchar8 __attribute__((may_alias)) any_uchar8; typedef uchar16 __attribute__((may_alias)) any_uchar16;
typedef short __attribute__((may_alias)) any_short; typedef short2 __attribute__((may_alias)) any_short2; typedef short3 __attribute__((may_alias)) any_short3; typedef short4 __attribute__((may_alias)) any_short4; typedef short8 __attribute__((may_alias)) any_short8; typedef short16 __attribute__((may_alias)) any_short16;
typedef ushort __attribute__((may_alias)) any_ushort; typedef ushort2 __attribute__((may_alias)) any_ushort2; typedef ushort3 __attribute__((may_alias)) any_ushort3; typedef ushort4 __attribute__((may_alias)) any_ushort4; typedef ushort8 __attribute__((may_alias)) any_ushort8; typedef ushort16 __attribute__((may_alias)) any_ushort16;
typedef int __attribute__((may_alias)) any_int; typedef int2 __attribute__((may_alias)) any_int2; typedef int3 __attribute__((may_alias)) any_int3; typedef int4 __attribute__((may_alias)) any_int4; typedef int8 __attribute__((may_alias)) any_int8; typedef int16 __attribute__((may_alias)) any_int16;
typedef uint __attribute__((may_alias)) any_uint; typedef uint2 __attribute__((may_alias)) any_uint2; typedef uint3 __attribute__((may_alias)) any_uint3; typedef uint4 __attribute__((may_alias)) any_uint4; typedef uint8 __attribute__((may_alias)) any_uint8; typedef uint16 __attribute__((may_alias)) any_uint16;
typedef long __attribute__((may_alias)) any_long; typedef long2 __attribute__((may_alias)) any_long2; typedef long3 __attribute__((may_alias)) any_long3; typedef long4 __attribute__((may_alias)) any_long4; typedef long8 __attribute__((may_alias)) any_long8; typedef long16 __attribute__((may_alias)) any_long16;
typedef ulong __attribute__((may_alias)) any_ulong; typedef ulong2 __attribute__((may_alias)) any_ulong2; typedef ulong3 __attribute__((may_alias)) any_ulong3; typedef ulong4 __attribute__((may_alias)) any_ulong4; typedef ulong8 __attribute__((may_alias)) any_ulong8; typedef ulong16 __attribute__((may_alias)) any_ulong16;
typedef union __attribute__((may_alias)) { uint m0[6]; short m1; long m2[3]; ulong m3; } U_1;
U_1 constant table_2 = {{((uint)0x23U), ((uint)0x1b64e4d3U), ((uint)0xfffffffbU), ((uint)0x1U), ((uint)0x67fb82cbU), ((uint)0xcU)}};
any_short constant * constant table_3 = (any_short constant *)&table_2.m1;
typedef union __attribute__((may_alias)) { uint m0[1]; uchar m1; short m2[2]; uint m3; } U_4;
__attribute__((noinline)) ulong helper_5(uint hash, U_1 p1, long p2) {
    int fuel = 5;
    ulong v3 = ((ulong)(-table_2.m3));
    char v4 = ((char)(mul_hi(((char)table_2.m2[2]), ((char)p1.m1))));
    any_long constant * v5[2] = {(any_long constant *)(table_2.m2 + 0), (any_long constant *)(table_2.m2 + 1)};
    if ((((int)0x20U) < ((int)p1.m1))) {
        if (((((int)table_2.m2[1]) & 1) != 0)) return ((ulong)(((ulong)0xffffffffffffffffUL) + ((ulong)p1.m2[0]))) ^ (ulong)((ulong)hash);
    }
    v4 ^= ((char)(((char)((uint)((uchar)((uint)((uchar)0x9fU) * ((uchar)p1.m1))) + ((uchar)((short)(((short)((char)p2)) * ((short)((char)table_2.m2[0]))))))) & ((char)((uint)((uchar)((uint)((uchar)p2) + ((uchar)v4))) - ((uchar)upsample(((uchar)p1.m3), ((uchar)p1.m2[0])))))));
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v4;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3 + 3 * (uint)(v3 >> 32);
    return ((ulong)(((ulong)0xfffffffffffffff8UL) | ((ulong)v5[0][1]))) ^ (ulong)((ulong)hash);
}
kernel void generated(uint global *out, any_ulong global *data, any_short constant *inputs, uint4 local *scratch, uint uniform, ulong wide) {
    int fuel = 6;
    size_t item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_ulong global *mine = data + item * 8;
    uint v1 = ((uint)(((uint)inputs[30]) & ~ ((uint)mine[3])));
    any_short constant * v2 = ((any_short constant *)(inputs + (((ushort)((uint)((ushort)inputs[2]) + ((ushort)v1))) % 32)));
    U_1 v3[4] = {{{((uint)0xfU), ((uint)0xffffffffU), ((uint)0xaU), ((uint)0x9bd9538eU), ((uint)0x7U), ((uint)0xfffffffcU)}}, {{((uint)0x1eU), ((uint)0xf18449ccU), ((uint)0x364bbfb2U), ((uint)0x7fffU), ((uint)0x1U), ((uint)0xd08632b9U)}}, {{((uint)0x1aU), ((uint)0x289c8fd3U), ((uint)0x27a496cfU), ((uint)0x25U), ((uint)0x49821617U), ((uint)0x0U)}}, {{((uint)0x18U), ((uint)0x7491da5cU), ((uint)0xaed002e3U), ((uint)0x96e08385U), ((uint)0x1U), ((uint)0xfffU)}}};
    U_1 v4[3] = {{{table_2.m0[5]}}, {{((uint)0x1aU), ((uint)0x80000000U), ((uint)0x48e61066U), ((uint)0xaU), ((uint)0x2b4251f5U)}}, {{((uint)0xfffffffeU)}}};
    U_4 v5 = {{((uint)0x0U)}};
    char i6 = 0;
    label7:;
    __builtin_memmove(((any_char global *)((any_uchar global *)mine + 44 * 1)), ((any_char global *)((any_uchar global *)mine + (((uint)(((uint)inputs[29]) << ((uint)0xfff80000U))) % 46) * 1)), 18 * 1);
    if (((((int)(*((any_uint global *)((any_uchar global *)mine + (v3[2].m0[4] % 16) * 4)))) & 128) != 0) && fuel-- > 0) goto label7;
    for (i6 = 0; i6 < 2; i6++) {
        if (((((int)v3[0].m0[(((uchar)v3[2].m0[1]) % 6)]) & 128) != 0)) break;
    }
    { ulong result = helper_5(hash, table_2, ((long)(((long)((ulong)item)) % ((long)0xa2e38d4135f93d16UL)))); mine[(((uchar)0xcU) % 8)] = result; }
    v5.m1 += ((uchar)(((uchar)0xefU) & ~ ((uchar)v1)));
    { ulong result = helper_5(hash, v4[2], ((long)(((long)((ulong)item)) % ((((long)v3[1].m0[0]) & ((long)0x1fffffffffUL)) | ((long)0x1UL))))); mine[(((uint)0xf269bf5cU) % 8)] = result; }
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3[0].m2[0] + 3 * (uint)(v3[0].m2[0] >> 32);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v4[2].m1;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v1;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3[1].m1;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v5.m2[0];
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3[1].m0[4];
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v5.m0[0];
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v5.m1;
    ((any_uchar global *)(out + 12))[item] = (uchar)hash;
    out[item] = hash;
}
