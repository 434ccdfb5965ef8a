// A random kernel on which the LLVM in lavapipe 26 may abort.
//! options --verify-each -w -cl-std=CL3.0
//! run generated --global 8 --local 4 uint[16]
//!   uint[128]:step(1537942855,3937095675) uint[16]:step(1537942855,3937095675)
//!   local:256 uint:1537942855 ulong:6084239470452128366
//! expect 0 290519151,1701330705,623476818,2661615325,1067962894,97526153,1949358043,1726724496,0,0,0,0,1058078720,32850,562626560,0
//! expect 1 hash 001ca19d
typedef char __attribute__((may_alias)) any_char; typedef char2 __attribute__((may_alias)) any_char2; typedef char3 __attribute__((may_alias)) any_char3; typedef char4 __attribute__((may_alias)) any_char4; typedef char8 __attribute__((may_alias)) any_char8; typedef char16 __attribute__((may_alias)) any_char16;
typedef uchar __attribute__((may_alias)) any_uchar; typedef uchar2 __attribute__((may_alias)) any_uchar2; typedef uchar3 __attribute__((may_alias)) any_uchar3; typedef uchar4 __attribute__((may_alias)) any_uchar4; typedef uchar8 __attribute__((may_alias)) any_uchar8; typedef uchar16 __attribute__((may_alias)) any_uchar16;
typedef short __attribute__((may_alias)) any_short; typedef short2 __attribute__((may_alias)) any_short2; typedef short3 __attribute__((may_alias)) any_short3; typedef short4 __attribute__((may_alias)) any_short4; typedef short8 __attribute__((may_alias)) any_short8; typedef short16 __attribute__((may_alias)) any_short16;
typedef ushort __attribute__((may_alias)) any_ushort; typedef ushort2 __attribute__((may_alias)) any_ushort2; typedef ushort3 __attribute__((may_alias)) any_ushort3; typedef ushort4 __attribute__((may_alias)) any_ushort4; typedef ushort8 __attribute__((may_alias)) any_ushort8; typedef ushort16 __attribute__((may_alias)) any_ushort16;
typedef int __attribute__((may_alias)) any_int; typedef int2 __attribute__((may_alias)) any_int2; typedef int3 __attribute__((may_alias)) any_int3; typedef int4 __attribute__((may_alias)) any_int4; typedef int8 __attribute__((may_alias)) any_int8; typedef int16 __attribute__((may_alias)) any_int16;
typedef uint __attribute__((may_alias)) any_uint; typedef uint2 __attribute__((may_alias)) any_uint2; typedef uint3 __attribute__((may_alias)) any_uint3; typedef uint4 __attribute__((may_alias)) any_uint4; typedef uint8 __attribute__((may_alias)) any_uint8; typedef uint16 __attribute__((may_alias)) any_uint16;
typedef long __attribute__((may_alias)) any_long; typedef long2 __attribute__((may_alias)) any_long2; typedef long3 __attribute__((may_alias)) any_long3; typedef long4 __attribute__((may_alias)) any_long4; typedef long8 __attribute__((may_alias)) any_long8; typedef long16 __attribute__((may_alias)) any_long16;
typedef ulong __attribute__((may_alias)) any_ulong; typedef ulong2 __attribute__((may_alias)) any_ulong2; typedef ulong3 __attribute__((may_alias)) any_ulong3; typedef ulong4 __attribute__((may_alias)) any_ulong4; typedef ulong8 __attribute__((may_alias)) any_ulong8; typedef ulong16 __attribute__((may_alias)) any_ulong16;
__attribute__((noinline)) void wait41877_1(void) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); // keep
}
__attribute__((noinline)) any_ushort generic * helper41877_2(uint hash, any_int generic * p1, any_ushort generic * p2) {
    int fuel = 2;
    int v3 = ((int)((((ushort)(*p1)) == ((ushort)0x1U))));
    any_int generic * v4 = ((any_int generic *)&v3);
    (*p1) = ((int)(*p2));
    (*p2) = ((ushort)((uint)((ushort)0x7fffU) << ((ushort)hash)));
    label5:;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*v4);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3;
    return (((v3 == (*p1)) || ((((int)hash) & 128) != 0)) ? ((any_ushort generic *)p2) : ((any_ushort generic *)&(*p2))); // keep
}
kernel void generated(uint global *out, any_ushort global *data, any_short4 constant *inputs, uint4 local *scratch, uint uniform, ulong wide) {
    int fuel = 2;
    uint item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_ushort global *mine = data + item * 32;
    int own[16] __attribute__((aligned(16)));
    for (int k = 0; k < 16; k++) own[k] = ((any_int global *)mine)[k ^ 1]; // keep
    long v1 = ((long)(((ulong)hash) - ((ulong)(*((any_ushort constant *)((any_uchar constant *)inputs + 28 * 2))))));
    any_int generic * v2 = (((((int)(*((any_char2 private *)((any_uchar private *)own + 7 * 2))).s0) & 16) != 0) ? ((any_int generic *)(own + (((ushort)wide) % 16))) : ((any_int generic *)((any_int global *)((any_uchar global *)mine + (mine[8] % 16) * 4))));
    uchar16 v3 = convert_uchar16(((long16)(((long)(*v2)))));
    for (uint round4 = 0; round4 <= (uniform >> 10 & 1); round4++) {
        if (((((int)(*((any_uint global *)((any_uchar global *)mine + (((ulong)(*((any_uchar2 constant *)((any_uchar constant *)inputs + 22 * 2))).s0) % 16) * 4)))) & 1) != 0)) {
            own[(((ulong)(-((ulong)uniform))) % 16)] = own[(((uint)((((*((any_int2 constant *)((any_uchar constant *)inputs + 4 * 8))).odd & 2) != 0) ? ((uint)(*((any_char2 private *)((any_uchar private *)own + 31 * 2)))[0]) : ((uint)v1))) % 16)];
            own[(((uint)(((uint)mine[31]) ^ hash)) % 16)] ^= ((int)(((int)((ulong)item)) ^ ((int)(-((uint)(uniform & ((uint)0xfU)))))));
        }
        hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((uint)(((uint)((char)((ulong)item))) | ((uint)(((uint)0xbc7b88d3U) | ((uint)v3.sb)))));
        wait41877_1(); // keep
        hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(data + get_group_id(0) * 128)[(lane + 3) % 4 * 32 + 17];
        wait41877_1(); // keep
    }
    { any_ushort generic * result = helper41877_2(hash, (((((int)wide) & 1) != 0) ? ((any_int generic *)&(*v2)) : ((any_int generic *)&own[(v3.s5 % 16)])), ((any_ushort generic *)&mine[7])); hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*result); }
    if (((own[(((uint)v3.sa) % 16)] & 128) != 0)) { out[item] = hash; return; }
    v3 = ((uchar16)(((uchar4)((*((any_uchar constant *)((any_uchar constant *)inputs + 35 * 1))))), ((uchar4)(((uchar)(*((any_uint global *)((any_uchar global *)mine + 0 * 4)))))), v3.s6594, ((uchar4)(((uchar)(*v2))))));
    v2 = ((any_int generic *)v2);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*v2);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v1 + 3 * (uint)(v1 >> 32);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3.s1 + 3 * (uint)v3.s2 + 5 * (uint)v3.s6;
    for (int k = 0; k < 16; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)own[k];
    ((any_ushort global *)(out + 12))[item] = (ushort)hash;
    out[item] = hash; // keep
}
