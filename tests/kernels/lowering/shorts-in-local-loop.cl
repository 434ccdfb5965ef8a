// A reduced random kernel: work-items leave a loop that reads shorts from local memory in different turns.
//! options --verify-each -w -cl-std=CL3.0
//! run generated --global 8 --local 4 uint[16]
//!   uint[128]:step(4145683452,897563739) uint[16]:step(4145683452,897563739)
//!   local:256 uint:4145683452 ulong:9616599318173306191
//! expect 0 3199600034,2598614066,3960138,750407748,3956387847,3415012508,1762087529,472217415,0,0,0,0,0,0,0,0
//! expect 1 hash b2da4198
typedef ushort __attribute__((may_alias)) any_ushort;

__attribute__((noinline)) int helper(uint hash, int p1, uchar p2) {
    int v3 = ((int)((uint)p1));
    uchar v5[4][4] = {{((uchar)0xffU), ((uchar)0x63U), ((uchar)p1), ((uchar)0x0U)}, {((uchar)p1), ((uchar)v3), ((uchar)0x1cU), ((uchar)p1)}, {((uchar)hash), p2}, {((uchar)0x0U), ((uchar)0xa5U)}};
    return ((int)v5[3][(((uint)p1) % 4)]) ^ (int)((int)hash);
}
kernel void generated(uint global *out, uint global *data, char constant *inputs, uint4 local *scratch, uint uniform, ulong wide) {
    int fuel = 4;
    uint item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    uint global *mine = data + item * 16;
    ushort local tile[128] __attribute__((aligned(16)));
    ushort local *near = tile + lane * 32;
    for (int k = 0; k < 32; k++) near[k] = ((any_ushort global *)mine)[k ^ 1];
    int own[16] __attribute__((aligned(16)));
    for (int k = 0; k < 16; k++) own[k] = ((int global *)mine)[k ^ 1];
    ushort v1 = ((ushort)0xf025U);
    int v2 = ((int)(popcount(((int)uniform))));
    char v3 = ((char)near[7]);
    label4:;
    { int result = helper(hash, ((int)v1), ((uchar)(((uchar)v2) ^ ((uchar)0x25U)))); own[(((uint)0x17U) % 16)] = result; }
    hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((int)(((int)inputs[60]) & ((int)(((uint)near[8]) + ((uint)v1)))));
    if ((((short)v3) > ((short)mine[7])) && fuel-- > 0) goto label4;
    for (int k = 0; k < 16; k++) hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)own[k];
    out[item] = hash;
}
