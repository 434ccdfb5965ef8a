// Vectors at addresses that are aligned only as their lanes, half storage, and async copies.
//! targets opencl vulkan1.3+all
//! modes default
//! run vectors  uchar[24]:99  float[8]:-1  uchar[32]:step(0,1)  float[8]:step(0,1)
//! expect bytes 99, 4,5,6, 99, 3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18, 99,99,99
//! expect floats -1,-1,-1,-1, 4,5,6, -1
//! run halves  ushort[12]  float[8]  float[]:1.0004,-1.0004,2,3  ushort[]:0x3c00,0x4000,0x4200,0x4400,0x4500,0x4600,0x4700,0
//! expect out 0x3c00,0x3c01,0xbc01, 0x3c01,0xbc00,0x4000, 0,0, 0x3c00,0xbc00,0x4000,_
//! expect floats 4,5,6, 5,6,7, 2,0
//! run copies --global 2 --local 2  int[16]  int[16]:step(0,1)
//! expect out 0,1, 0,0,0,0, 4,5, 0,0,0,0, 8,9, 0,0
kernel void vectors(global uchar *bytes, global float *floats, global const uchar *in, constant float *numbers)
{
    vstore3(vload3(1, in + 1), 0, bytes + 1);
    vstore16(vload16(0, in + 3), 0, bytes + 5);
    vstore3(vload3(1, numbers + 1), 1, floats + 1);
}

kernel void halves(global half *out, global float *floats, global const float4 *in, global const half *stored)
{
    vstore_half(in->x, 0, out);
    vstore_half_rtp(in->x, 1, out);
    vstore_half_rtn(in->y, 2, out);
    vstore_half3_rtp(in->xyz, 1, out);
    vstorea_half3_rtz(in->xyz, 2, out);
    vstore3(vload_half3(1, stored), 0, floats);
    vstore3(vloada_half3(1, stored), 1, floats);
    floats[6] = vload_half(1, stored);
}

kernel void copies(global int2 *out, global const int2 *in)
{
    local int2 tile[3];
    prefetch(in, 8);
    event_t event = async_work_group_strided_copy(tile, in, 3, 2, 0);
    wait_group_events(1, &event);
    event = async_work_group_strided_copy(out, tile, 3, 3, 0);
    wait_group_events(1, &event);
}
