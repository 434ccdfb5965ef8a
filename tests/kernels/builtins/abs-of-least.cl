// abs of the least integer is unsigned, and has its top bit set.
//! targets opencl vulkan-all
//! run top_bits uint[4] int[]:-2147483648,-5,7,-2147483648 long[]:-9223372036854775808
//! expect out 1, 1, 1, 12
kernel void top_bits(global uint *out, global const int4 *ints, global const long *longs)
{
    uint4 all = abs(*ints);
    out[0] = abs(ints->x) >> 31;
    out[1] = all.w >> 31;
    out[2] = abs(*longs) >> 63;
    out[3] = all.y + all.z;
}
