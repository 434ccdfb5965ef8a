// hash.cl in CUDA.
static __device__ uint rotate(uint x, int bits)
{
    return x << bits | x >> (32 - bits);
}

static __device__ uint mix_round(int round, uint b, uint c, uint d)
{
    if (round < 20)
        return ((b & c) | (~b & d)) + 0x5a827999;
    if (round < 40)
        return (b ^ c ^ d) + 0x6ed9eba1;
    if (round < 60)
        return ((b & c) | (b & d) | (c & d)) + 0x8f1bbcdc;
    return (b ^ c ^ d) + 0xca62c1d6;
}

__global__ void hash(uint *out, const uint *in)
{
    uint id = blockIdx.x * blockDim.x + threadIdx.x, w[16];
    for (int i = 0; i < 16; i++)
        w[i] = in[16 * id + i];
    uint a = 0x67452301, b = 0xefcdab89, c = 0x98badcfe, d = 0x10325476, e = 0xc3d2e1f0;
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
    out[5 * id] = a;
    out[5 * id + 1] = b;
    out[5 * id + 2] = c;
    out[5 * id + 3] = d;
    out[5 * id + 4] = e;
}
