// From the random generator. A loop before a barrier, both in a uniform branch.
//! options --verify-each -w -cl-std=CL3.0
//! targets opencl
//! run generated --global 8 --local 4 uint[16]
//!   uint[128]:step(1688241792,3336842897) uint[16]:step(1688241792,3336842897)
//!   local:256 uint:1688241792 ulong:16131568715594378899
//! expect 0 3224633375,1140538175,419329595,1016665152,3132616725,3689907332,1855788074,3110560023,0,0,0,0,0,0,0,0
//! expect 1 hash d5f22d32
typedef char __attribute__((may_alias)) any_char; typedef char2 __attribute__((may_alias)) any_char2; typedef char3 __attribute__((may_alias)) any_char3; typedef char4 __attribute__((may_alias)) any_char4; typedef char8 __attribute__((may_alias)) any_char8; typedef char16 __attribute__((may_alias)) any_char16;
typedef uchar __attribute__((may_alias)) any_uchar; typedef uchar2 __attribute__((may_alias)) any_uchar2; typedef uchar3 __attribute__((may_alias)) any_uchar3; typedef uchar4 __attribute__((may_alias)) any_uchar4; typedef uchar8 __attribute__((may_alias)) any_uchar8; typedef uchar16 __attribute__((may_alias)) any_uchar16;
typedef short __attribute__((may_alias)) any_short; typedef short2 __attribute__((may_alias)) any_short2; typedef short3 __attribute__((may_alias)) any_short3; typedef short4 __attribute__((may_alias)) any_short4; typedef short8 __attribute__((may_alias)) any_short8; typedef short16 __attribute__((may_alias)) any_short16;
typedef ushort __attribute__((may_alias)) any_ushort; typedef ushort2 __attribute__((may_alias)) any_ushort2; typedef ushort3 __attribute__((may_alias)) any_ushort3; typedef ushort4 __attribute__((may_alias)) any_ushort4; typedef ushort8 __attribute__((may_alias)) any_ushort8; typedef ushort16 __attribute__((may_alias)) any_ushort16;
typedef int __attribute__((may_alias)) any_int; typedef int2 __attribute__((may_alias)) any_int2; typedef int3 __attribute__((may_alias)) any_int3; typedef int4 __attribute__((may_alias)) any_int4; typedef int8 __attribute__((may_alias)) any_int8; typedef int16 __attribute__((may_alias)) any_int16;
typedef uint __attribute__((may_alias)) any_uint; typedef uint2 __attribute__((may_alias)) any_uint2; typedef uint3 __attribute__((may_alias)) any_uint3; typedef uint4 __attribute__((may_alias)) any_uint4; typedef uint8 __attribute__((may_alias)) any_uint8; typedef uint16 __attribute__((may_alias)) any_uint16;
typedef long __attribute__((may_alias)) any_long; typedef long2 __attribute__((may_alias)) any_long2; typedef long3 __attribute__((may_alias)) any_long3; typedef long4 __attribute__((may_alias)) any_long4; typedef long8 __attribute__((may_alias)) any_long8; typedef long16 __attribute__((may_alias)) any_long16;
typedef ulong __attribute__((may_alias)) any_ulong; typedef ulong2 __attribute__((may_alias)) any_ulong2; typedef ulong3 __attribute__((may_alias)) any_ulong3; typedef ulong4 __attribute__((may_alias)) any_ulong4; typedef ulong8 __attribute__((may_alias)) any_ulong8; typedef ulong16 __attribute__((may_alias)) any_ulong16;
short2 constant table_1[4] = {((short2)(((short)0x9fc1U), ((short)0xf5e1U)))};
uchar constant table_2 = ((uchar)0x17U);
__attribute__((noinline)) void wait_3(void) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}
kernel void generated(uint global *out, any_int2 global *data, any_int constant *inputs, uint4 local *scratch, uint uniform, ulong wide) {
    int fuel = 3;
    size_t item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_int2 global *mine = data + item * 8;
    any_uchar local *near = ((any_uchar local *)scratch) + lane * 64;
    for (int k = 0; k < 64; k++) near[k] = ((any_uchar global *)mine)[k ^ 1];
    short own[32] __attribute__((aligned(16)));
    for (int k = 0; k < 32; k++) own[k] = ((any_short global *)mine)[k ^ 1];
    short v1 = ((short)(((short)mine[6].s1) ^ ((short)0x760cU)));
    uint v2 = uniform;
    int v3 = ((int)(min(((int)v1), ((int)0x26U))));
    uchar4 v4[4] = {((uchar4)(((uchar)0x57U), ((uchar)0x80U), ((uchar)0x26U), ((uchar)0x95U))), ((uchar4)(table_2)), ((uchar4)(((uchar)0x16U), ((uchar)0x3aU), ((uchar)0x4fU), ((uchar)0xbcU))), ((uchar4)((uchar)0x11U))};
    uint local copies[4];
    copies[lane] = v2;
    ushort local board9[4];
    if (uniform >> 21 & 3) {
        label5:;
        if (((((int)table_1[(((uint)0x15U) % 4)].hi) & 2) != 0) && fuel-- > 0) goto label5;
        wait_3();
        hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(data + get_group_id(0) * 32)[(lane + 2) % 4 * 8 + 7].s0 + 3 * (uint)(data + get_group_id(0) * 32)[(lane + 2) % 4 * 8 + 7].s1;
        wait_3();
    }
    for (uint round10 = 0; round10 <= (uniform >> 9 & 1); round10++) {
        label7:;
        switch ((uint)(((uint)(((uint)table_1[2][0]) & ((uint)near[7]))) % 6 * ((uint)0x90a08bd1U) + ((uint)0xa0b3e341U))) {
            case ((uint)0xe3361285U): {
            }
            case ((uint)0x31546f12U): {
            }
            case ((uint)0xc1f4fae3U): {
                if ((((any_uint private *)&v2) == ((any_uint private *)&v2))) break;
                v2 = uniform;
                break;
            }
            case ((uint)0x529586b4U): {
                v4[(((uint)(rhadd(copies[lane], ((uint)0x7fffffffU)))) % 4)] ^= as_uchar4(((uchar4)(((uchar)inputs[8]))) % ((((uchar4)(((uchar)0xfeU), ((uchar)0x3fU), ((uchar)0xa3U), ((uchar)0x0U))) & ((uchar4)((uchar)0x3fU))) | ((uchar4)((uchar)0x1U))));
                own[(((uint)(((mine[6][1] & 4) != 0) ? ((uint)table_2) : uniform)) % 32)] ^= ((short)((uint)((ushort)((int)(add_sat(v3, ((int)0x0U))))) << ((ushort)(-(uint)((ushort)own[(((ushort)copies[lane]) % 32)])))));
                break;
            }
            default: {
                hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((short)((!(((((int)own[22]) & 16) != 0) ? ((any_short2 constant *)&table_1[1]) : (any_short2 constant *)0)) ? ((short)((int)uniform)) : ((short)((((uint)table_2) > ((uint)0x6aa7624aU)) ? ((short)inputs[10]) : ((short)mine[1].odd)))));
                v3 = ((int)(((int)(abs(((int)(mad_sat(mine[5].s1, ((int)0x1eU), mine[3].s1)))))) & ~ ((int)(((int)(((mine[1].even & 32) != 0))) ^ ((int)((((int)uniform) > ((int)0x62052697U)) ? ((int)0x13U) : ((int)table_1[3].s0)))))));
                break;
            }
        }
        label8:;
        board9[lane] = (ushort)hash;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(data + get_group_id(0) * 32)[(lane + 1) % 4 * 8 + 0].s0 + 3 * (uint)(data + get_group_id(0) * 32)[(lane + 1) % 4 * 8 + 0].s1;
        hash += board9[(lane + 1) % 4];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
    label11:;
    if ((((int)v1) == ((int)v1)) && fuel-- > 0) goto label11;
    own[(((uchar)mine[(((ushort)own[21]) % 8)].s0) % 32)] = ((short)(((mine[(((ushort)0xfffdU) % 8)].s0 & 16) != 0)));
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v4[1].s0 + 3 * (uint)v4[1].s2 + 5 * (uint)v4[1].s1;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v2;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)copies[lane];
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v1;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3;
    for (int k = 0; k < 64; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)near[k];
    for (int k = 0; k < 32; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)own[k];
    out[item] = hash;
}
