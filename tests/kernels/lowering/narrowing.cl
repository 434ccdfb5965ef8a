// size_t has 64 bits, but a kernel that uses it in the ordinary ways does not demand them of a Vulkan device.
//! targets vulkan1.3+all
//! case ordinary
//! modes default O3
//! lacks OpCapability Int64
//! run ordinary --global 4 --local 2 int[8] int[]:1,2,3,4,5,6,7,8,9 3
//! expect out 6,0,15,1,24,2,0,0
//! case carries
//! options -DCARRIES
//! run carries ulong[6] 0xfffffffe -3
//! expect out 0x1fffffffc, 1, 0x7fffffff, 3, 0xffffffffffffffff, 0x80000000
#ifndef CARRIES
kernel void ordinary(global int *out, global const int *in, int rows)
{
    size_t row = get_global_id(0);
    if (row >= rows)
        return;
    int sum = 0;
    for (size_t column = 0; column < 3; column++)
        sum += in[row * 3 + column];
    out[2 * row] = sum;
    out[2 * row + 1] = row % get_global_size(0);
}
#else
// Each of these would be wrong on words.
kernel void carries(global ulong *out, uint large, int negative)
{
    out[0] = (ulong)large + large;
    out[1] = (long)negative < (long)large;
    out[2] = (uint)(((ulong)large + large) / 4);
    ulong steps = 0;
    for (ulong i = large - 1; i <= (ulong)large + 1; i++)
        steps++;
    out[3] = steps;
    out[4] = (long)negative >> (large & 63);
    out[5] = (long)(int)(large << 30) / (negative + 2);
}
#endif
