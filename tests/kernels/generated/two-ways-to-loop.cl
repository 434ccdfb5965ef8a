// From the random generator. A uniform branch and a varying one both lead to a loop.
//! options --verify-each -w -cl-std=CL3.0
//! targets opencl
//! run generated --global 8 --local 4 uint[16]
//!   uint[128]:step(3201676447,4218683413) uint[16]:step(3201676447,4218683413)
//!   local:256 uint:3201676447 ulong:16553807037895388742
//! expect 0 2472162832,1561144920,4215580689,2316750278,3251330156,3588953404,1948421877,751944986,0,0,0,0,0,0,0,0
//! expect 1 hash 99e75a48
typedef char __attribute__((may_alias)) any_char;
typedef uchar __attribute__((may_alias)) any_uchar;
typedef short __attribute__((may_alias)) any_short;
typedef int __attribute__((may_alias)) any_int;
typedef ulong __attribute__((may_alias)) any_ulong;
ulong constant table_1 = ((ulong)0x17UL);
kernel void generated(uint global *out, any_char global *data, any_int constant *inputs, uint4 local *scratch, uint uniform, ulong wide) {
    int fuel = 6;
    size_t item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_char global *mine = data + item * 64;
    short local tile[128] __attribute__((aligned(16)));
    any_short local *near = tile + lane * 32;
    for (int k = 0; k < 32; k++) near[k] = ((any_short global *)mine)[k ^ 1];
    uint v1 = hash;
    any_short local * v2 = ((((uint)wide) <= ((uint)0xbU)) ? ((any_short local *)&near[0]) : ((any_short local *)(near + 18)));
    any_ulong constant * v3 = ((any_ulong constant *)&table_1);
    uchar v4 = ((uchar)0xffU);
    switch ((uint)(((uint)0x8e1f807U) % 6 * ((uint)0x1U) + ((uint)0x0U))) {
        default: {
            if ((((short)uniform) > ((short)(*v3))) && fuel-- > 0) goto label9;
        }
        case ((uint)0x3U): {
            (*v2) ^= ((short)v1);
        }
    }
    if ((!(((((int)v1) & 2) != 0) ? ((any_uchar generic *)&v4) : (any_uchar generic *)0))) { out[item] = hash; return; }
    label9:;
    for (int k = 0; k < 32; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)near[k];
    out[item] = hash;
}
