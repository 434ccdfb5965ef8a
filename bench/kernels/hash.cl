// SHA-1's compression function on one block for each work-item.
//! run hash --global 32768 --local 64  uint[163840]  uint[524288]:random(1)
//! expect 0 source
static uint mix_round(int round, uint b, uint c, uint d)
{
    if (round < 20)
        return ((b & c) | (~b & d)) + 0x5a827999;
    if (round < 40)
        return (b ^ c ^ d) + 0x6ed9eba1;
    if (round < 60)
        return ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc;
    return (b ^ c ^ d) + 0xca62c1d6;
}

kernel void hash(global uint *out, global const uint *in)
{
    uint id = get_global_id(0), w[16];
    for (int i = 0; i < 16; i++)
        w[i] = in[16 * id + i];
    uint a = 0x67452301, b = 0xefcdab89, c = 0x98badcfe, d = 0x10325476, e = 0xc3d2e1f0;
    for (int i = 0; i < 80; i++) {
        if (i >= 16)
            w[i & 15] = rotate(w[(i + 13) & 15] ^ w[(i + 8) & 15] ^ w[(i + 2) & 15] ^ w[i & 15], 1u);
        uint next = rotate(a, 5u) + mix_round(i, b, c, d) + e + w[i & 15];
        e = d;
        d = c;
        c = rotate(b, 30u);
        b = a;
        a = next;
    }
    out[5 * id] = a;
    out[5 * id + 1] = b;
    out[5 * id + 2] = c;
    out[5 * id + 3] = d;
    out[5 * id + 4] = e;
}
