// From the random generator. Two loops with barriers, a divergent branch, and a counted loop.
//! options --verify-each -w -cl-std=CL3.0
//! targets opencl
//! run generated --global 8 --local 4 uint[16]
//!   uint[192]:step(3572986756,1846853031) uint[16]:step(3572986756,1846853031)
//!   local:256 uint:3572986756 ulong:14854313517475742445 alias(1,256) uint[192]:step(3572986758,1846853031)
//! expect 0 4237715086,884264883,770126693,3415297432,610601411,1389331124,2963485631,2358205377,0,0,0,4237715086,3484640910,1301820261,2192837059,1539388351
//! expect 1 hash 6a9e212b
//! expect 7 hash d16709e2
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
ulong constant table_2 = ((ulong)0x5UL);
__attribute__((noinline)) void wait_3(void) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}
kernel void generated(uint global *out, any_uchar global *data, any_int constant *inputs, uint4 local *scratch, uint uniform, ulong wide, any_char global *first, any_int global *second) {
    int fuel = 2;
    size_t item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_uchar global *mine = data + 256 + item * 64;
    any_ulong global *first_slice = first ? ((any_ulong global *)((any_uchar global *)first + 0 + item * 64)) : (any_ulong global *)mine;
    any_char global *second_slice = ((any_char global *)((any_uchar global *)second + 256 + item * 64));
    any_uint local *near = ((any_uint local *)scratch) + lane * 16;
    for (int k = 0; k < 16; k++) near[k] = ((any_uint global *)mine)[k ^ 1];
    uint own[16] __attribute__((aligned(16)));
    for (int k = 0; k < 16; k++) own[k] = ((any_uint global *)mine)[k ^ 1];
    uint v1 = ((uint)((long)inputs[12]));
    any_uint generic * v2 = (((table_1 & 64) != 0) ? ((any_uint generic *)((any_uint global *)((any_uchar global *)mine + 0 * 4))) : ((any_uint generic *)&own[(((ushort)uniform) % 16)]));
    long v3 = ((long)(((long)0x33ed73713f1d0702UL) | ((long)0x6fe2c2e0cc25ec54UL)));
    any_ulong global * v4 = ((any_ulong global *)&first_slice[(((uint)first_slice[0]) % 8)]);
    ushort local board5[4];
    int i8 = 0;
    long i9 = 0;
    for (uint round6 = 0; round6 <= (uniform >> 11 & 1); round6++) {
        v1 ^= ((uint)((int)(*v2)));
        v2 = ((any_uint generic *)&(*v2));
        (*((any_uint global *)((any_uchar global *)first_slice + (first_slice[2] % 16) * 4))) ^= ((uint)((int)(((int)((short)((ulong)item))) - ((int)((short)uniform)))));
        board5[lane] = (ushort)hash;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(data + 256 + get_group_id(0) * 256)[(lane + 2) % 4 * 64 + 19];
        hash += board5[(lane + 2) % 4];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
    for (uint round7 = 0; round7 <= (uniform >> 9 & 1); round7++) {
        hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((uchar)((unsigned _BitInt(43))((unsigned _BitInt(43))(unsigned _BitInt(43))((ushort)((uint)((ushort)0x9bc5U) * ((ushort)((ulong)item)))) / (unsigned _BitInt(43))((((unsigned _BitInt(43))((ushort)((short)(((short)((char)mine[37])) * ((short)((char)(*v4)))))) * (unsigned _BitInt(43))2384414669641uwb) >> 13) | (unsigned _BitInt(43))1)) >> 22));
        (*((any_int global *)((any_uchar global *)first_slice + (((ushort)(hadd(((ushort)first_slice[7]), ((ushort)first_slice[4])))) % 16) * 4))) = ((int)(convert_int_sat(convert_float(((ushort)table_1)) + 1e6f) | ((int)(own[(((uint)wide) % 16)] - ((uint)(((uint)v3) - ((uint)mine[25])))))));
        wait_3();
        hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((any_uint local *)scratch)[(lane + 3) % 4 * 16 + 15];
        wait_3();
    }
    if ((((((int)v1) & 2) != 0) || ((((int)near[15]) & 64) != 0))) {
        v4 = ((any_ulong global *)&(*v4));
        second_slice[(((uchar)(((uchar)second_slice[49]) | ((uchar)uniform))) % 64)] ^= ((char)(((char)(((char)(select(((char)((ulong)item)), ((char)(*((any_uint constant *)((any_uchar constant *)inputs + 9 * 4)))), ((char)table_1)))) / ((((char)(*((any_uint global *)((any_uchar global *)mine + (((ulong)(*v2)) % 16) * 4)))) & ((char)0x7U)) | ((char)0x1U)))) & ~ ((char)((uint)((uchar)((uint)((uchar)0x1U) + ((uchar)0x0U))) + ((uchar)(clz(((uchar)first_slice[6]))))))));
        __builtin_memcpy(((any_int global *)((any_uchar global *)second_slice + 8 * 4)), ((any_int constant *)((any_uchar constant *)inputs + 3 * 4)), (((ushort)mine[(((ulong)own[12]) % 64)]) % 7) * 4);
    } else {
        { hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((any_ushort global *)mine)[0]; if ((uintptr_t)first != 0) ((any_ushort global *)((any_uchar global *)first + 0 + item * 64))[0] ^= ((ushort)(((((int)(*v2)) & 8) != 0) ? ((ushort)((uint)((ushort)uniform) - ((ushort)v1))) : ((ushort)(((ushort)table_1) & ~ ((ushort)own[2]))))); else hash++; hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((any_ushort global *)mine)[0]; }
        if (((((ulong)mine[29]) != ((ulong)second_slice[44])) || (((ulong)(*((any_short private *)((any_uchar private *)own + 17 * 2)))) > ((ulong)hash)))) {
            mine[(((uint)0x1U) % 64)] += ((uchar)(rotate(((uchar)0x10U), ((uchar)v3))));
        }
        do {
            v2 = ((any_uint generic *)(void generic *)((any_uint generic *)v2));
            own[(((uint)(((uint)table_2) | ((uint)wide))) % 16)] ^= ((uint)(convert_uint_sat(convert_float(convert_char_sat(convert_float(((uchar)(*((any_ushort global *)((any_uchar global *)mine + 18 * 2))))) + 1e6f)) + -0x1p40f) % ((((uint)(bitselect(((uint)(bitselect(((uint)mine[8]), ((uint)v3), ((uint)(*v4))))), ((uint)(((uint)0xffffffffU) * own[0])), ((uint)(((uint)(*((any_uchar constant *)((any_uchar constant *)inputs + 36 * 1)))) ^ ((uint)table_2)))))) & ((uint)0x3fffffU)) | ((uint)0x1U))));
        } while (((((int)(*v2)) & 8) != 0) && fuel-- > 0);
    }
    for (i9 = 3 * 3; i9 > 0; i9 >>= 1) {
        near[4] ^= ((uint)((int)(((int)((short)(abs(((short)second_slice[38]))))) - ((int)((short)inputs[8])))));
    }
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(((any_short global *)((any_uchar global *)mine + 7 * 2)) == ((any_short global *)((any_uchar global *)second_slice + 26 * 2)));
    { hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((any_uint global *)mine)[10]; if (first) ((any_uint global *)((any_uchar global *)first + 0 + item * 64))[10] ^= ((uint)0x4U); else hash++; hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((any_uint global *)mine)[10]; }
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*v4) + 3 * (uint)((*v4) >> 32);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)(*v2);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v3 + 3 * (uint)(v3 >> 32);
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)v1;
    for (int k = 0; k < 16; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)near[k];
    for (int k = 0; k < 16; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)own[k];
    atomic_max(out + 11, hash);
    ((any_ushort global *)(out + 12))[item] = (ushort)hash;
    out[item] = hash;
}
