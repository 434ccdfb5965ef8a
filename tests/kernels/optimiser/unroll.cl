// Small loops of a constant count vanish on OpenCL, whichever end has the test.
//! targets opencl
//! run counted --global 2  uint[8]  uint[32]:random(9,0,99)
//! expect out source
//! case results
//! case unrolled
//! modes default
//! lacks OpPhi
kernel void counted(global uint *out, global const uint *in)
{
    uint id = get_global_id(0), a = in[id], b = 1, sum = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = 2; x; x--)
            sum = 3 * sum + in[8 + id + 4 * y + x];
    uchar turn = 250;
    do {
        uint old = a;
        a = b;
        b = old;
        sum += in[turn & 31] & 1 ? a : 7;
    } while (++turn != 3);
    uint bit;
    for (bit = 1; bit < 100; bit <<= 1)
        sum ^= in[id] * bit;
    for (int never = 5; never < 5; never++)
        sum = 0;
    vstore4((uint4)(sum, a, b, bit), id, out);
}
