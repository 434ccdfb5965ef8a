// From the random generator. A counted loop inside one that work-items leave in different turns.
//! options --verify-each -w -cl-std=CL3.0
//! targets opencl
//! run generated --global 8 --local 4 uint[16]
//!   uint[128]:step(2856768082,4145678395) uint[16]:step(2856768082,4145678395)
//!   local:256 uint:2856768082 ulong:2226580536208706110
//! expect 0 2276411057,1444321303,1241399781,2641785389,1959464448,1321529662,3173069918,888156951,0,0,0,0,769988529,392052224,0,0
//! expect 1 hash 3ac0ddc2
typedef char __attribute__((may_alias)) any_char; typedef char2 __attribute__((may_alias)) any_char2; typedef char3 __attribute__((may_alias)) any_char3; typedef char4 __attribute__((may_alias)) any_char4; typedef char8 __attribute__((may_alias)) any_char8; typedef char16 __attribute__((may_alias)) any_char16;
typedef uchar __attribute__((may_alias)) any_uchar; typedef uchar2 __attribute__((may_alias)) any_uchar2; typedef uchar3 __attribute__((may_alias)) any_uchar3; typedef uchar4 __attribute__((may_alias)) any_uchar4; typedef uchar8 __attribute__((may_alias)) any_uchar8; typedef uchar16 __attribute__((may_alias)) any_uchar16;
typedef short __attribute__((may_alias)) any_short; typedef short2 __attribute__((may_alias)) any_short2; typedef short3 __attribute__((may_alias)) any_short3; typedef short4 __attribute__((may_alias)) any_short4; typedef short8 __attribute__((may_alias)) any_short8; typedef short16 __attribute__((may_alias)) any_short16;
typedef ushort __attribute__((may_alias)) any_ushort; typedef ushort2 __attribute__((may_alias)) any_ushort2; typedef ushort3 __attribute__((may_alias)) any_ushort3; typedef ushort4 __attribute__((may_alias)) any_ushort4; typedef ushort8 __attribute__((may_alias)) any_ushort8; typedef ushort16 __attribute__((may_alias)) any_ushort16;
typedef int __attribute__((may_alias)) any_int; typedef int2 __attribute__((may_alias)) any_int2; typedef int3 __attribute__((may_alias)) any_int3; typedef int4 __attribute__((may_alias)) any_int4; typedef int8 __attribute__((may_alias)) any_int8; typedef int16 __attribute__((may_alias)) any_int16;
typedef uint __attribute__((may_alias)) any_uint; typedef uint2 __attribute__((may_alias)) any_uint2; typedef uint3 __attribute__((may_alias)) any_uint3; typedef uint4 __attribute__((may_alias)) any_uint4; typedef uint8 __attribute__((may_alias)) any_uint8; typedef uint16 __attribute__((may_alias)) any_uint16;
typedef long __attribute__((may_alias)) any_long; typedef long2 __attribute__((may_alias)) any_long2; typedef long3 __attribute__((may_alias)) any_long3; typedef long4 __attribute__((may_alias)) any_long4; typedef long8 __attribute__((may_alias)) any_long8; typedef long16 __attribute__((may_alias)) any_long16;
typedef ulong __attribute__((may_alias)) any_ulong; typedef ulong2 __attribute__((may_alias)) any_ulong2; typedef ulong3 __attribute__((may_alias)) any_ulong3; typedef ulong4 __attribute__((may_alias)) any_ulong4; typedef ulong8 __attribute__((may_alias)) any_ulong8; typedef ulong16 __attribute__((may_alias)) any_ulong16;
any_uint global * helper_1(uint hash, any_uint global * private * p1, any_int constant * p2, any_uint global * p3, uint p4) {
    int fuel = 5;
    int v5 = ((int)(p4 + hash));
    short v6[4] = {((short)(*p1)[1]), ((short)hash), ((short)p4), ((short)0x16U)};
    (*p3) ^= ((uint)((int)(((int)((short)0x0U)) - ((int)((short)(*p3))))));
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v5;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v6[3];
    return ((any_uint global *)(uintptr_t)((any_uint global *)&(*p1)[2]));
}
kernel void generated(uint global *out, any_uchar global *data, any_int constant *inputs, uint4 local *scratch, uint uniform, ulong wide) {
    int fuel = 5;
    size_t item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_uchar global *mine = data + item * 64;
    any_uint local *near = ((any_uint local *)scratch) + lane * 16;
    for (int k = 0; k < 16; k++) near[k] = ((any_uint global *)mine)[k ^ 1];
    uint v1 = ((uint)(((uint)mine[29]) % (((*((any_uint constant *)((any_uchar constant *)inputs + 13 * 4))) & ((uint)0x3fffffffU)) | ((uint)0x1U))));
    short v2 = ((short)((long)(((any_int global *)((any_uchar global *)mine + (((ushort)inputs[7]) % 16) * 4)) - ((any_int global *)((any_uchar global *)mine + 15 * 4)))));
    any_uint global * v3 = ((any_uint global *)((any_uint global *)((any_uchar global *)mine + (((uint)((uchar)(*((any_short constant *)((any_uchar constant *)inputs + 22 * 2))))) % 13) * 4)));
    uint i4 = 0;
    uint i5 = 0;
    short i6 = 0;
    uchar i7 = 0;
    label8:;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((short)((uint)((ushort)((char)(*((any_uchar constant *)((any_uchar constant *)inputs + 19 * 1))))) << ((ushort)(((inputs[2] & 64) != 0)))));
    { any_uint global * result = helper_1(hash, ((any_uint global * private *)&v3), (((((int)near[14]) & 4) != 0) ? ((any_int constant *)(inputs + 0)) : ((any_int constant *)(inputs + (v1 % 16)))), ((((char)hash) > ((char)hash)) ? ((any_uint global *)(v3 + 3)) : ((any_uint global *)((any_uint global *)((any_uchar global *)mine + (((uchar)0xc4U) % 16) * 4)))), ((uint)inputs[13])); hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*result); }
    v1 += ((uint)mine[48]);
    switch ((char)(((uint)(((uint)0xfffffffeU) + ((uint)mine[52]))) % 6 * ((uint)0x1U) + ((uint)0x0U))) {
        case ((char)0x1U): {
            for (i4 = 1 * 3; i4 > 0; i4 >>= 1) {
                if ((((int)(*((any_short local *)((any_uchar local *)near + 15 * 2)))) == inputs[3]) && fuel-- > 0) goto label8;
            }
            (*((any_int local *)((any_uchar local *)near + (((uint)(hash << ((uint)inputs[1]))) % 16) * 4))) ^= ((int)((ushort)v3[3]));
            break;
        }
    }
    do {
        for (i6 = 0; i6 < 4; i6++) {
            if ((((any_uint global *)&v3[(((ushort)0xfffaU) % 4)]) == ((any_uint global *)((any_uint global *)((any_uchar global *)mine + (((uchar)0x0U) % 16) * 4))))) break;
            v3[2] += ((uint)(((((short)0xc17U) <= ((short)i5)) && ! ((*((any_int local *)((any_uchar local *)near + 1 * 4))) < ((int)i4)))));
        }
        if (((((int)v3[1]) >= ((int)0x81ac793U)) && ! ((((int)i4) & 128) != 0))) {
            near[(((uint)(((uint)mine[23]) ^ near[2])) % 16)] ^= ((uint)0x7U);
            mine[18] += ((uchar)v1);
            if (((((int)hash) & 8) != 0) && fuel-- > 0) goto label8;
        } else {
            while (fuel-- > 0 && ((((int)v2) & 64) != 0)) {
                mine[((*((any_ushort constant *)((any_uchar constant *)inputs + 30 * 2))) % 64)] = ((uchar)uniform);
                (*((any_uint global *)((any_uchar global *)mine + (uniform % 16) * 4))) = ((uint)(((uint)((int)(((int)v2) ^ ((int)(*((any_uchar constant *)((any_uchar constant *)inputs + 25 * 1))))))) + ((uint)(((uint)(((((int)v1) & 128) != 0))) % ((uint)0xe256988cU)))));
                if (((((int)near[(((ushort)0x0U) % 16)]) & 4) != 0)) continue;
            }
        }
        if (((((int)hash) & 1) != 0)) {
            if (((((int)v2) & 128) != 0)) continue;
            if (((((int)i5) < inputs[15]) || (inputs[11] > ((int)i5)))) {
                mine[21] += ((uchar)0x1dU);
                v1 += ((uint)convert_int_sat(convert_float(((uint)((int)(((int)((short)inputs[0])) + ((int)i6))))) + 0.5f));
                if ((((uint)(*((any_int global *)((any_uchar global *)mine + 2 * 4)))) > v1)) break;
            }
        }
    } while ((((any_uint private *)&v1) == ((any_uint private *)&v1)) && fuel-- > 0);
    v2 = ((short)(((((int)hash) & 4) != 0)));
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v2;
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3[2];
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v1;
    for (int k = 0; k < 16; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)near[k];
    ((any_uchar global *)(out + 12))[item] = (uchar)hash;
    out[item] = hash;
}
