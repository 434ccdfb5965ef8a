#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { uint result[]; };
layout(binding = 1) readonly buffer In { uint data[]; };

uint rotate(uint x, uint count)
{
    return x << count | x >> (32 - count);
}

uint mix_round(int round, uint b, uint c, uint d)
{
    if (round < 20)
        return ((b & c) | (~b & d)) + 0x5a827999u;
    if (round < 40)
        return (b ^ c ^ d) + 0x6ed9eba1u;
    if (round < 60)
        return ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdcu;
    return (b ^ c ^ d) + 0xca62c1d6u;
}

void main()
{
    uint id = gl_GlobalInvocationID.x, w[16];
    for (int i = 0; i < 16; i++)
        w[i] = data[16 * id + i];
    uint a = 0x67452301u, b = 0xefcdab89u, c = 0x98badcfeu, d = 0x10325476u, e = 0xc3d2e1f0u;
    for (int i = 0; i < 80; i++) {
        if (i >= 16)
            w[i & 15] = rotate(w[(i + 13) & 15] ^ w[(i + 8) & 15] ^ w[(i + 2) & 15] ^ w[i & 15], 1);
        uint next = rotate(a, 5) + mix_round(i, b, c, d) + e + w[i & 15];
        e = d;
        d = c;
        c = rotate(b, 30);
        b = a;
        a = next;
    }
    result[5 * id] = a;
    result[5 * id + 1] = b;
    result[5 * id + 2] = c;
    result[5 * id + 3] = d;
    result[5 * id + 4] = e;
}
