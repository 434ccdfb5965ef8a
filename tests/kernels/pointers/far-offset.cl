// A constant offset past 2 GiB is not a negative one.
//! targets vulkan1.1
//! has OpConstant %uint 805306368
kernel void k(global int *out)
{
    out[0x30000000] = 1;
}
