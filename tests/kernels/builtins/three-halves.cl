// vstorea_half3 steps by four halves, and leaves the fourth alone.
//! run store --local 1  ushort[16]:7  1,2,3,4  1
//! expect out 7, 7, 7, 7,  0x3c00, 0x4000, 0x4200, 7,  0x4000, 0x4200, 0x4400, 7,  0x4400, 0x4200, 0x4000, 7
kernel void store(global ushort *out, float4 v, int one)
{
    local ushort4 shared[2];
    shared[one] = 7;
    vstorea_half3(v.xyz, one, (global half *)out);
    vstorea_half3_rtz(v.yzw, 2 * one, (global half *)out);
    vstorea_half3(v.wzy, one, (local half *)shared);
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore4(shared[one], 3, out);
}
