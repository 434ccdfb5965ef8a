// From the random generator. After a loop with barriers, a store through one argument and a load through another.
//! options --verify-each -w -cl-std=CL3.0
//! targets opencl
//! run generated --global 8 --local 4 uint[16]
//!   uint[192]:step(3572986756,1846853031) uint[16]:step(3572986756,1846853031)
//!   local:256 uint:3572986756 ulong:14854313517475742445 alias(1,256) uint[192]:step(3572986758,1846853031)
//! expect 0 2071989033,2103469251,3255562168,2950846444,1181476023,953401377,4115281508,623879125,0,0,0,0,0,0,0,0
//! expect 1 hash 0874a2b5
//! expect 7 hash 5a7c2cd5
typedef char __attribute__((may_alias)) any_char; typedef char2 __attribute__((may_alias)) any_char2; typedef char3 __attribute__((may_alias)) any_char3; typedef char4 __attribute__((may_alias)) any_char4; typedef char8 __attribute__((may_alias)) any_char8; typedef char16 __attribute__((may_alias)) any_char16;
typedef uchar __attribute__((may_alias)) any_uchar; typedef uchar2 __attribute__((may_alias)) any_uchar2; typedef uchar3 __attribute__((may_alias)) any_uchar3; typedef uchar4 __attribute__((may_alias)) any_uchar4; typedef uchar8 __attribute__((may_alias)) any_uchar8; typedef uchar16 __attribute__((may_alias)) any_uchar16;
typedef short __attribute__((may_alias)) any_short; typedef short2 __attribute__((may_alias)) any_short2; typedef short3 __attribute__((may_alias)) any_short3; typedef short4 __attribute__((may_alias)) any_short4; typedef short8 __attribute__((may_alias)) any_short8; typedef short16 __attribute__((may_alias)) any_short16;
typedef ushort __attribute__((may_alias)) any_ushort; typedef ushort2 __attribute__((may_alias)) any_ushort2; typedef ushort3 __attribute__((may_alias)) any_ushort3; typedef ushort4 __attribute__((may_alias)) any_ushort4; typedef ushort8 __attribute__((may_alias)) any_ushort8; typedef ushort16 __attribute__((may_alias)) any_ushort16;
typedef int __attribute__((may_alias)) any_int; typedef int2 __attribute__((may_alias)) any_int2; typedef int3 __attribute__((may_alias)) any_int3; typedef int4 __attribute__((may_alias)) any_int4; typedef int8 __attribute__((may_alias)) any_int8; typedef int16 __attribute__((may_alias)) any_int16;
typedef uint __attribute__((may_alias)) any_uint; typedef uint2 __attribute__((may_alias)) any_uint2; typedef uint3 __attribute__((may_alias)) any_uint3; typedef uint4 __attribute__((may_alias)) any_uint4; typedef uint8 __attribute__((may_alias)) any_uint8; typedef uint16 __attribute__((may_alias)) any_uint16;
typedef long __attribute__((may_alias)) any_long; typedef long2 __attribute__((may_alias)) any_long2; typedef long3 __attribute__((may_alias)) any_long3; typedef long4 __attribute__((may_alias)) any_long4; typedef long8 __attribute__((may_alias)) any_long8; typedef long16 __attribute__((may_alias)) any_long16;
typedef ulong __attribute__((may_alias)) any_ulong; typedef ulong2 __attribute__((may_alias)) any_ulong2; typedef ulong3 __attribute__((may_alias)) any_ulong3; typedef ulong4 __attribute__((may_alias)) any_ulong4; typedef ulong8 __attribute__((may_alias)) any_ulong8; typedef ulong16 __attribute__((may_alias)) any_ulong16;
typedef float __attribute__((may_alias)) any_float;
typedef float2 __attribute__((may_alias)) any_float2;
typedef float4 __attribute__((may_alias)) any_float4;
int constant table_1 = ((int)0x2ebf1cfcU);
kernel void generated(uint global *out, any_uchar global *data, any_int constant *inputs, uint4 local *scratch, uint uniform, ulong wide, any_char global *first, any_int global *second) {
    size_t item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_uchar global *mine = data + 256 + item * 64;
    any_uint local *near = ((any_uint local *)scratch) + lane * 16;
    for (int k = 0; k < 16; k++) near[k] = ((any_uint global *)mine)[k ^ 1];
    uint own[16] __attribute__((aligned(16)));
    for (int k = 0; k < 16; k++) own[k] = ((any_uint global *)mine)[k ^ 1];
    uint v1 = ((uint)((long)inputs[12]));
    any_uint generic * v2 = (((table_1 & 64) != 0) ? ((any_uint generic *)((any_uint global *)((any_uchar global *)mine + 0 * 4))) : ((any_uint generic *)&own[(((ushort)uniform) % 16)]));
    ushort local board5[4];
    for (uint round6 = 0; round6 <= (uniform >> 11 & 1); round6++) {
        v1 ^= ((uint)((int)(*v2)));
        board5[lane] = (ushort)hash;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
    { hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((any_ushort global *)mine)[0]; if ((uintptr_t)first != 0) ((any_ushort global *)((any_uchar global *)first + 0 + item * 64))[0] ^= ((ushort)(((((int)(*v2)) & 8) != 0) ? ((ushort)((uint)((ushort)uniform) - ((ushort)v1))) : ((ushort)(((ushort)table_1) & ~ ((ushort)own[2]))))); else hash++; hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((any_ushort global *)mine)[0]; }
    for (int k = 0; k < 16; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)own[k];
    out[item] = hash;
}
