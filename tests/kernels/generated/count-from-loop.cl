// From the random generator. A loop's count comes from one that work-items left in different iterations.
//! options --verify-each -w -cl-std=CL3.0
//! targets opencl
//! run generated --global 8 --local 4 uint[16]
//!   uint[192]:step(358164315,1479385011) uint[16]:step(358164315,1479385011)
//!   local:256 uint:358164315 ulong:15581539084879556273 null alias(1,256)
//! expect 0 174871231,3816476897,606580422,1179686201,807348611,295881423,47175827,995824667,0,0,0,0,0,0,0,0
//! expect 1 hash f011972a
typedef char __attribute__((may_alias)) any_char;
typedef uchar __attribute__((may_alias)) any_uchar;
typedef short __attribute__((may_alias)) any_short;
typedef int __attribute__((may_alias)) any_int;
__attribute__((noinline)) void wait_2(void) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}
kernel void generated(uint global *out, any_char global *data, any_char constant *inputs, uint4 local *scratch, uint uniform, ulong wide, any_int global *first, any_uchar global *second) {
    int fuel = 4;
    uint item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_char global *mine = data + 256 + item * 64;
    any_int global *second_slice = second ? ((any_int global *)((any_uchar global *)second + 0 + item * 64)) : (any_int global *)mine;
    short local tile[128] __attribute__((aligned(16)));
    any_short local *near = tile + lane * 32;
    for (int k = 0; k < 32; k++) near[k] = ((any_short global *)mine)[k ^ 1];
    int v2 = ((int)hash);
    uint v4 = ((uint)v2);
    uint local copies[4];
    copies[lane] = v4;
    uint local total6;
    ulong i10 = 0;
    uint i11 = 0;
    while (fuel-- > 0 && (((int)0x19U) >= ((int)v4))) {
    }
    if (lane == 0) total6 = 0;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    wait_2();
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)tile[(lane + 2) % 4 * 32 + 24];
    wait_2();
    while (fuel-- > 0 && (((short)0x7fffU) != ((short)second_slice[14]))) {
        hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((uchar)(((uchar)i10) ^ ((uchar)i11)));
    }
    out[item] = hash;
}
