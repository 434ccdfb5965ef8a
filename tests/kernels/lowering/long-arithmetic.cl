// Division and conversion of longs of every magnitude, on a device that has no 64-bit integers.
//! targets vulkan1.1
//! modes default
//! lacks OpCapability Int64
//! run arithmetic --global 4096 ulong[16384] ulong[8192]:random(1)
//! expect out source
kernel void arithmetic(global ulong *out, global const ulong *in)
{
    size_t item = get_global_id(0);
    ulong x = in[2 * item] >> item % 64, y = in[2 * item + 1] >> item / 64 | 1;
    long negative = -(long)(x >> 1);
    float real = (float)x;
    out[4 * item] = x / y;
    out[4 * item + 1] = x % y;
    out[4 * item + 2] = negative / (long)y ^ negative % (long)y << 32;
    out[4 * item + 3] = upsample(as_uint(real), as_uint((float)negative)) + (long)(real * -0.375f);
}
