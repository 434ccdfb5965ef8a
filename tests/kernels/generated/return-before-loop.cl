// From the random generator. All work-items return before a loop, and then use their global ids.
//! options --verify-each -w -cl-std=CL3.0
//! targets opencl
//! run generated --global 8 --local 4 uint[16]
//!   uint[128]:step(2603592783,4025136533) uint[16]:step(2603592783,4025136533)
//!   local:256 uint:2603592783 ulong:16825477960015337517
//! expect 0 2603592783,963061256,3617497025,1976965498,336433971,2990869740,1350338213,4004773982,0,0,0,0,0,0,0,0
//! expect 1 hash 3dd537a9
typedef char8 __attribute__((may_alias)) any_char8;
typedef uint __attribute__((may_alias)) any_uint;
typedef ulong __attribute__((may_alias)) any_ulong;
kernel void generated(uint global *out, any_char8 global *data, any_uint constant *inputs, uint4 local *scratch, uint uniform, ulong wide) {
    int item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_char8 global *mine = data + item * 8;
    any_ulong local *near = ((any_ulong local *)scratch) + lane * 8;
    for (int k = 0; k < 8; k++) near[k] = ((any_ulong global *)mine)[k ^ 1];
    uchar local board5[4];
    ushort i7 = 0;
    board5[lane] = (uchar)hash;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (((((int)wide) & 32) != 0)) { out[item] = hash; return; }
    for (i7 = 0; i7 < (inputs[11] & 3); i7++) {
        near[(((ulong)(((ulong)hash) + ((ulong)0x22UL))) % 8)] += ((ulong)((char)((ulong)item)));
    }
    out[item] = hash;
}
