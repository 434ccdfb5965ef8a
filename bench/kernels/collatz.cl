// The length of Collatz sequences: divergent loops and compound conditions, with hardly any memory traffic.
//! run collatz --global 65536 --local 64  uint[65536]  uint:200
//! expect 0 source
kernel void collatz(global uint *out, uint limit)
{
    uint n = get_global_id(0) + 1, steps = 0, peaks = 0;
    while (n != 1 && steps < limit) {
        if ((n & 1) && n < 0x50000000) {
            n = 3 * n + 1;
            peaks++;
        } else {
            n >>= 1;
        }
        steps++;
    }
    out[get_global_id(0)] = steps << 16 | peaks;
}
