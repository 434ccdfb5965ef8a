// From the random generator. Addresses of private variables, kept in local memory across barriers.
//! options --verify-each -w -cl-std=CL3.0
//! targets opencl
//! run generated --global 8 --local 4 uint[16]
//!   uint[128]:step(2045482266,3700699447) uint[16]:step(2045482266,3700699447)
//!   local:256 uint:2045482266 ulong:6215271884617285449
//! expect 0 3841855799,2684877176,1569755879,2844783617,3108157545,1751722712,2685523077,2767910967,0,0,0,3841855799,0,0,0,0
//! expect 1 hash 4361bd9d
typedef char __attribute__((may_alias)) any_char; typedef char2 __attribute__((may_alias)) any_char2; typedef char3 __attribute__((may_alias)) any_char3; typedef char4 __attribute__((may_alias)) any_char4; typedef char8 __attribute__((may_alias)) any_char8; typedef char16 __attribute__((may_alias)) any_char16;
typedef uchar __attribute__((may_alias)) any_uchar; typedef uchar2 __attribute__((may_alias)) any_uchar2; typedef uchar3 __attribute__((may_alias)) any_uchar3; typedef uchar4 __attribute__((may_alias)) any_uchar4; typedef uchar8 __attribute__((may_alias)) any_uchar8; typedef uchar16 __attribute__((may_alias)) any_uchar16;
typedef short __attribute__((may_alias)) any_short; typedef short2 __attribute__((may_alias)) any_short2; typedef short3 __attribute__((may_alias)) any_short3; typedef short4 __attribute__((may_alias)) any_short4; typedef short8 __attribute__((may_alias)) any_short8; typedef short16 __attribute__((may_alias)) any_short16;
typedef ushort __attribute__((may_alias)) any_ushort; typedef ushort2 __attribute__((may_alias)) any_ushort2; typedef ushort3 __attribute__((may_alias)) any_ushort3; typedef ushort4 __attribute__((may_alias)) any_ushort4; typedef ushort8 __attribute__((may_alias)) any_ushort8; typedef ushort16 __attribute__((may_alias)) any_ushort16;
typedef int __attribute__((may_alias)) any_int; typedef int2 __attribute__((may_alias)) any_int2; typedef int3 __attribute__((may_alias)) any_int3; typedef int4 __attribute__((may_alias)) any_int4; typedef int8 __attribute__((may_alias)) any_int8; typedef int16 __attribute__((may_alias)) any_int16;
typedef uint __attribute__((may_alias)) any_uint; typedef uint2 __attribute__((may_alias)) any_uint2; typedef uint3 __attribute__((may_alias)) any_uint3; typedef uint4 __attribute__((may_alias)) any_uint4; typedef uint8 __attribute__((may_alias)) any_uint8; typedef uint16 __attribute__((may_alias)) any_uint16;
typedef long __attribute__((may_alias)) any_long; typedef long2 __attribute__((may_alias)) any_long2; typedef long3 __attribute__((may_alias)) any_long3; typedef long4 __attribute__((may_alias)) any_long4; typedef long8 __attribute__((may_alias)) any_long8; typedef long16 __attribute__((may_alias)) any_long16;
typedef ulong __attribute__((may_alias)) any_ulong; typedef ulong2 __attribute__((may_alias)) any_ulong2; typedef ulong3 __attribute__((may_alias)) any_ulong3; typedef ulong4 __attribute__((may_alias)) any_ulong4; typedef ulong8 __attribute__((may_alias)) any_ulong8; typedef ulong16 __attribute__((may_alias)) any_ulong16;
uint4 constant table_1 = ((uint4)(((uint)0x7U), ((uint)0x3U), ((uint)0x80000000U), ((uint)0x8d45c4e9U)));
int constant table_2[3] = {((int)0xfffffffdU), ((int)0xffffffffU), ((int)0x2c16cd2fU)};
typedef struct __attribute__((may_alias, packed)) { any_uint4 constant * m0; char m1; any_uint constant * m2; short m3; } S_3;
typedef struct __attribute__((may_alias)) { any_uint private * m0; any_uint global * m1[2]; any_uint4 constant * m2; ulong4 m3; } S_4;
typedef struct __attribute__((may_alias)) { any_uint global * m0; uchar3 m1[3]; ulong m2; any_uint private * m3; } S_6;
__attribute__((noinline)) S_4 private * helper_5(uint hash, any_uint private * p1, any_int constant * p2, any_uint global * p3, S_4 private * p4) {
    int fuel = 4;
    short v5 = ((short)(*p4).m3.s2);
    uint v6 = (*p3);
    S_6 v7 = {(any_uint global *)&(*(*p4).m1[1]), {((uchar3)(((uchar)table_2[1])))}, ((ulong)v5), (any_uint private *)&(*(*p4).m0)};
    (*p4).m3 += as_ulong4(((ulong4)(((ulong)(*p3)))) & ~ ((ulong4)(((ulong)v5))));
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((uint)(select(((uint)(ctz((*(*p4).m0)))), ((uint)0xfffffffeU), ((uint)((*(*p4).m2).s2 ^ ((uint)v7.m2))))));
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*v7.m0);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v5;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v6;
    return ((S_4 private *)&(*p4));
}
__attribute__((noinline)) void wait_7(void) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}
kernel void generated(uint global *out, any_uint global *data, any_uint constant *inputs, uint4 local *scratch, uint uniform, ulong wide) {
    int fuel = 6;
    uint item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_uint global *mine = data + item * 16;
    uint own[16] __attribute__((aligned(16)));
    for (int k = 0; k < 16; k++) own[k] = ((any_uint global *)mine)[k ^ 1];
    uint v1 = ((uint)(((((int)uniform) & 4) != 0) ? ((uint)0x1fffffffU) : ((uint)0xdU)));
    S_3 v2 = {(any_uint4 constant *)&table_1, ((char)0xf8U), (any_uint constant *)(inputs + 11), ((short)0x1U)};
    S_4 v3 = {(any_uint private *)&own[1], {(any_uint global *)(mine + 14), (any_uint global *)(mine + 6)}, (any_uint4 constant *)&table_1, convert_ulong4((*v2.m0))};
    S_4 local copies[4];
    copies[lane] = v3;
    uint i5 = 0;
    uchar local board6[4];
    for (uint round4 = 0; round4 <= (uniform >> 15 & 1); round4++) {
        if ((((ulong)mine[7]) == ((ulong)0x8UL))) {
            { S_4 private * result = helper_5(hash, ((any_uint private *)&v1), ((any_int constant *)(table_2 + 0)), ((any_uint global *)&(*v3.m1[1])), ((S_4 private *)&v3)); hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*result).m3.s1 + 3 * (uint)(*result).m3.s2 + 5 * (uint)(*result).m3.s0 + 7 * (uint)((*result).m3.s1 >> 32) + 9 * (uint)((*result).m3.s2 >> 32) + 11 * (uint)((*result).m3.s0 >> 32); }
            v2.m1 ^= ((char)(((char)(*v3.m0)) & ((char)v2.m2[1])));
        }
        if (((table_2[(hash % 3)] & 32) != 0)) {
            switch ((long)(((ulong)(((((int)(*copies[lane].m0)) & 64) != 0))) % 6 * ((ulong)0x1UL) + ((ulong)0xfffffffffffffffcUL))) {
                default: {
                    if ((((ushort)wide) >= ((ushort)0x8092U))) break;
                    (*v3.m1[(((ulong)((char)v2.m3)) % 2)]) = ((uint)(table_1.s1 + (*v3.m0)));
                    break;
                }
                case ((long)0xfffffffffffffffeUL): {
                    copies[lane].m2 = ((any_uint4 constant *)&(*v2.m0));
                    break;
                }
            }
            { S_4 private * result = helper_5(hash, ((any_uint private *)&(*v3.m0)), ((any_int constant *)(table_2 + 0)), ((((any_uint4 constant * local *)&copies[lane].m2) == ((any_uint4 constant * local *)&copies[lane].m2)) ? ((any_uint global *)(mine + 9)) : ((any_uint global *)v3.m1[0])), (((((int)(*copies[lane].m0)) & 8) != 0) ? ((S_4 private *)&v3) : ((S_4 private *)&v3))); hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*(*result).m0); }
            copies[lane].m0 = ((((int)wide) <= ((int)0xfffffff8U)) ? ((any_uint private *)&v1) : ((any_uint private *)&own[7]));
        } else {
            v2.m3 ^= ((short)((ulong2)(((ulong)table_2[(((uint)(-(*copies[lane].m1[1]))) % 3)]))).even);
            (*copies[lane].m0) += as_uint(((uint)v2.m3));
        }
        if ((!((((short)copies[lane].m3.s2) >= ((short)own[9])) ? ((any_uint global * local *)(copies[lane].m1 + 0)) : (any_uint global * local *)0))) {
            v3 = v3;
            v2.m3 ^= ((short)(*v3.m2).s0);
            if ((((((int)(*copies[lane].m2).s0) & 16) != 0) && ((((int)v2.m3) & 4) != 0))) {
                hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((int)hash);
                own[13] ^= ((uint)v2.m3);
                own[(((ulong)(clamp(((ulong)inputs[11]), ((ulong)0x1UL), ((ulong)0x16UL)))) % 16)] += (*v2.m0).s2;
            }
        }
        wait_7();
        hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(data + get_group_id(0) * 64)[(lane + 1) % 4 * 16 + 13];
        wait_7();
    }
    do {
        copies[lane].m3 = as_ulong4(((ulong4)(((ulong)0x27d415f2a6d20568UL), ((ulong)0x1UL), ((ulong)0x8000000000000000UL), ((ulong)0x11UL))) * copies[lane].m3);
        (*v3.m1[1]) += (*v2.m0).s1;
        v2.m1 = ((char)(((char)(ctz(((char)v3.m3.s3)))) ^ convert_char_sat(((uint)v2.m1))));
    } while ((((any_uint constant *)(v2.m2 + 1)) == ((any_uint constant *)&v2.m2[(((uchar)0xf8U) % 2)])) && fuel-- > 0);
    board6[lane] = (uchar)hash;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(data + get_group_id(0) * 64)[(lane + 2) % 4 * 16 + 7];
    hash += board6[(lane + 2) % 4];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    copies[lane].m0 = ((any_uint private *)&(*copies[lane].m0));
    v3.m3 += as_ulong4(mad_sat(convert_ulong4(as_long4(convert_long4(convert_int4(table_1)) - convert_long4(((int4)(((int)hash)))))), as_ulong4(((ulong4)(((ulong)(*v3.m0)))) | convert_ulong4((*v2.m0))), as_ulong4(clamp(((ulong4)(((ulong)0x0UL), ((ulong)0x472193c7d607f0f2UL), ((ulong)0x7fffffffffffffffUL), ((ulong)0x1cUL))), ((ulong4)((ulong)0xffffc00000000000UL)), ((ulong4)((ulong)0xfffffffffffffff8UL))))));
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v1;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v2.m1;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*copies[lane].m0);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*copies[lane].m1[0]);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*v3.m0);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*v3.m1[0]);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v2.m3;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3.m3.s0 + 3 * (uint)v3.m3.s1 + 5 * (uint)v3.m3.s2 + 7 * (uint)(v3.m3.s0 >> 32) + 9 * (uint)(v3.m3.s1 >> 32) + 11 * (uint)(v3.m3.s2 >> 32);
    for (int k = 0; k < 16; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)own[k];
    atomic_max(out + 11, hash);
    out[item] = hash;
}
