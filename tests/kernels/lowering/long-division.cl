// Divisions of longs that are done on words: where the operands are known to be small, and where they turn out to be.
//! case unsigned
//! run unsigned_forms --global 64  ulong[768]
//!   uint[]:0,1,2,7,0x7fffffff,0x80000000,0xfffffffe,0xffffffff  ulong[]:1,3,0xffffffff,0x100000000,0x100000003,-1,-7,65537
//! expect out source
//! case signed
//! run signed_forms --global 64  long[640]
//!   int[]:-2147483648,-1,1,7,-7,2147483647,65536,-3  long[]:1,-1,3,0xffffffff,0x100000000,-0x100000000,-0x80000000,-9
//! expect out source
//! case no-long-left
//! options -DINDEX
//! targets vulkan1.3+all
//! lacks OpCapability Int64
#ifdef INDEX
kernel void row_column(global float *out, global const float *in, int width)
{
    size_t i = get_global_id(0);
    out[i] = in[i / width] + in[(i + get_group_id(1)) % get_num_groups(0)];
}
#else
kernel void unsigned_forms(global ulong *out, global const uint *words, global const ulong *longs)
{
    uint i = get_global_id(0);
    ulong x = words[i % 8], y = longs[i / 8], small = max(words[i / 8], 1u);
    ulong sum = x + words[7], longer_sum = sum + words[6], any = longs[i % 8];
    out += 12 * i;
    out[0] = x / y, out[1] = x % y;
    out[2] = x / small, out[3] = x % small;
    out[4] = sum / small, out[5] = sum % small;
    out[6] = longer_sum / small, out[7] = longer_sum % small;
    out[8] = any / y, out[9] = any % y;
    out[10] = x / 0x100000001, out[11] = sum / 7;
}

kernel void signed_forms(global long *out, global const int *words, global const long *longs)
{
    uint i = get_global_id(0);
    long x = words[i % 8], y = longs[i / 8], small = words[i / 8], positive = (uint)words[i % 8], any = longs[i % 8];
    out += 10 * i;
    out[0] = x / y, out[1] = x % y;
    out[2] = x / small, out[3] = x % small;
    out[4] = (positive + 0xffffffff) / small, out[5] = (positive + 0xffffffff) % small;
    out[6] = any / y, out[7] = any % y;
    out[8] = positive / y, out[9] = x / -5;
}
#endif
