// A random kernel whose loop stores shorts to local memory and updates a buffer.
//! options --verify-each -w -cl-std=CL3.0
//! run generated --global 8 --local 4 uint[16]
//!   uint[128]:step(4145683452,897563739) uint[16]:step(4145683452,897563739)
//!   local:256 uint:4145683452 ulong:9616599318173306191
//! expect 0 1609991702,2286197140,4000775101,144290905,2618704321,2258298054,3623034713,1749417257,0,0,0,0,0,0,0,0
//! expect 1 hash 883addc5
typedef char __attribute__((may_alias)) any_char; typedef char2 __attribute__((may_alias)) any_char2; typedef char3 __attribute__((may_alias)) any_char3; typedef char4 __attribute__((may_alias)) any_char4; typedef char8 __attribute__((may_alias)) any_char8; typedef char16 __attribute__((may_alias)) any_char16;
typedef uchar __attribute__((may_alias)) any_uchar; typedef uchar2 __attribute__((may_alias)) any_uchar2; typedef uchar3 __attribute__((may_alias)) any_uchar3; typedef uchar4 __attribute__((may_alias)) any_uchar4; typedef uchar8 __attribute__((may_alias)) any_uchar8; typedef uchar16 __attribute__((may_alias)) any_uchar16;
typedef short __attribute__((may_alias)) any_short; typedef short2 __attribute__((may_alias)) any_short2; typedef short3 __attribute__((may_alias)) any_short3; typedef short4 __attribute__((may_alias)) any_short4; typedef short8 __attribute__((may_alias)) any_short8; typedef short16 __attribute__((may_alias)) any_short16;
typedef ushort __attribute__((may_alias)) any_ushort; typedef ushort2 __attribute__((may_alias)) any_ushort2; typedef ushort3 __attribute__((may_alias)) any_ushort3; typedef ushort4 __attribute__((may_alias)) any_ushort4; typedef ushort8 __attribute__((may_alias)) any_ushort8; typedef ushort16 __attribute__((may_alias)) any_ushort16;
typedef int __attribute__((may_alias)) any_int; typedef int2 __attribute__((may_alias)) any_int2; typedef int3 __attribute__((may_alias)) any_int3; typedef int4 __attribute__((may_alias)) any_int4; typedef int8 __attribute__((may_alias)) any_int8; typedef int16 __attribute__((may_alias)) any_int16;
typedef uint __attribute__((may_alias)) any_uint; typedef uint2 __attribute__((may_alias)) any_uint2; typedef uint3 __attribute__((may_alias)) any_uint3; typedef uint4 __attribute__((may_alias)) any_uint4; typedef uint8 __attribute__((may_alias)) any_uint8; typedef uint16 __attribute__((may_alias)) any_uint16;
typedef long __attribute__((may_alias)) any_long; typedef long2 __attribute__((may_alias)) any_long2; typedef long3 __attribute__((may_alias)) any_long3; typedef long4 __attribute__((may_alias)) any_long4; typedef long8 __attribute__((may_alias)) any_long8; typedef long16 __attribute__((may_alias)) any_long16;
typedef ulong __attribute__((may_alias)) any_ulong; typedef ulong2 __attribute__((may_alias)) any_ulong2; typedef ulong3 __attribute__((may_alias)) any_ulong3; typedef ulong4 __attribute__((may_alias)) any_ulong4; typedef ulong8 __attribute__((may_alias)) any_ulong8; typedef ulong16 __attribute__((may_alias)) any_ulong16;
__attribute__((noinline)) int helper15_1(uint hash, int p1, uchar p2) {
    int fuel = 5;
    int v3 = ((int)((uint)p1));
    int v4[4] = {((int)0x17U), ((int)p2), v3, ((int)0xcU)};
    uchar v5[4][4] = {{((uchar)0xffU), ((uchar)0x63U), ((uchar)p1), ((uchar)0x0U)}, {((uchar)p1), ((uchar)v3), ((uchar)0x1cU), ((uchar)p1)}, {((uchar)hash), p2}, {((uchar)0x0U), ((uchar)0xa5U)}};
    label6:;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v4[3];
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v5[1][2];
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3;
    return ((int)v5[3][(((uint)p1) % 4)]) ^ (int)((int)hash); // keep
}
uchar helper15_2(uint hash, uchar p1, uint p2) {
    int fuel = 3;
    short v3 = ((short)hash);
    uchar v4 = ((uchar)(((uchar)hash) ^ p1));
    { int result = helper15_1(hash, ((int)(((int)p2) / ((int)0x8ccc7a36U))), ((uchar)v3)); hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)result; }
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v4;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3;
    return ((uchar)((short)(((short)((char)p2)) - ((short)((char)v4))))) ^ (uchar)((uchar)hash); // keep
}
kernel void generated(uint global *out, any_uint global *data, any_char constant *inputs, uint4 local *scratch, uint uniform, ulong wide) {
    int fuel = 4;
    uint item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_uint global *mine = data + item * 16;
    ushort local tile[128] __attribute__((aligned(16)));
    any_ushort local *near = tile + lane * 32;
    for (int k = 0; k < 32; k++) near[k] = ((any_ushort global *)mine)[k ^ 1]; // keep
    int own[16] __attribute__((aligned(16)));
    for (int k = 0; k < 16; k++) own[k] = ((any_int global *)mine)[k ^ 1]; // keep
    ushort v1 = ((ushort)0xf025U);
    int v2 = ((int)(popcount(((int)uniform))));
    char v3 = ((char)near[7]);
    label4:;
    mine[(((uchar)((uint)((uchar)near[5]) * ((uchar)near[28]))) % 16)] ^= ((uint)0x80000000U);
    v1 ^= ((ushort)(v1 & ~ ((ushort)uniform)));
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((int)((uchar)(((uchar)mine[8]) % ((((uchar)mine[10]) & ((uchar)0x3fU)) | ((uchar)0x1U)))));
    near[(((uchar)((uint)((uchar)0xf8U) + ((uchar)v3))) % 32)] = ((ushort)((long)(((any_int constant *)((any_uchar constant *)inputs + 13 * 4)) - ((any_int constant *)((any_uchar constant *)inputs + 14 * 4)))));
    if ((((any_int private *)(own + 0)) == ((any_int private *)&v2))) {
        v1 += ((ushort)((short)(((short)v3) * ((short)((char)v1)))));
        hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((uint)near[16]);
    } else {
        { int result = helper15_1(hash, ((int)v1), ((uchar)(((uchar)v2) ^ ((uchar)0x25U)))); own[(((uint)0x17U) % 16)] = result; }
        if ((v1 < v1)) {
            if ((((uchar)hash) == ((uchar)inputs[40]))) {
                { uchar result = helper15_2(hash, ((uchar)inputs[(((uint)0x7fffffffU) % 64)]), ((uint)((char)uniform))); hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)result; }
            }
            switch ((char)(mine[(((ushort)hash) % 16)] % 6 * ((uint)0xd7U) + ((uint)0x0U))) {
                case ((char)0x33U): {
                    if (((((uchar)hash) < ((uchar)own[2])) && ! ((((int)near[22]) & 64) != 0)) && fuel-- > 0) goto label4;
                }
                case ((char)0x5cU): {
                    if ((((ushort)inputs[51]) > ((ushort)v3))) break;
                    if ((v2 >= v2) && fuel-- > 0) goto label4;
                    break;
                }
                case ((char)0x85U): {
                    break;
                }
                case ((char)0x0U): {
                    if ((((((int)hash) & 1) != 0) || ((((int)v3) & 8) != 0))) { out[item] = hash; return; }
                    if (((((int)near[(((uchar)uniform) % 32)]) & 128) != 0)) break;
                }
                default: {
                    break;
                }
            }
        } else {
            { int result = helper15_1(hash, ((int)mine[(((ushort)v3) % 16)]), ((uchar)v1)); own[12] = result; }
            hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((int)(((int)inputs[60]) & ((int)(((uint)near[8]) + ((uint)v1)))));
            hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((ushort)(((ushort)((((int)0xa6474f2bU) < ((int)near[16])))) >> ((ushort)(((ushort)mine[0]) % ((((ushort)own[8]) & ((ushort)0x7ffU)) | ((ushort)0x1U))))));
        }
        v2 ^= ((int)hash);
    }
    if ((((short)v3) > ((short)mine[7])) && fuel-- > 0) goto label4;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v1;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v2;
    for (int k = 0; k < 32; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)near[k];
    for (int k = 0; k < 16; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)own[k];
    out[item] = hash; // keep
}
