// Variables that are accessed at constant offsets, in any mix of types, leave memory.
//! run mixed --global 2  uint[32]  uint[16]:random(7)
//! expect out source
//! case results
//! case promoted
//! targets opencl
//! modes default
//! lacks OpVariable .* Function
typedef struct {
    uchar tag;
    uint words[3];
    float3 position;
} Record;

// The padding of the first member is part of the second.
typedef union {
    struct {
        uchar low;
        uint high;
    } fields;
    uchar bytes[8];
} Overlay;

typedef union {
    uint4 vector;
    ulong wide[2];
    ushort halves[8];
    uchar4 quads[4];
} Views;

static void bump(uint *x, uint by)
{
    *x += by;
}

kernel void mixed(global uint *out, global const uint *in)
{
    out += 16 * get_global_id(0);
    in += 8 * get_global_id(0);

    Record a = { 0 }, b;
    a.words[1] = in[0];
    a.position = (float3)(1, 2, in[1] & 7);
    for (uint i = 0; i < (in[2] & 3); i++) {
        b = a;
        b.position += a.position.zxy;
        b.words[2] += b.words[1];
        a = b;
    }
    out[0] = a.words[2] + a.tag;
    out[1] = a.position.x + 10 * a.position.z;

    Overlay first = *(global const Overlay *)in, second = first;
    second.fields.high++;
    *(global Overlay *)(out + 2) = second;

    Views views;
    views.vector = vload4(1, in);
    if (in[3] & 1)
        views.halves[3] = 0xbeef;
    else
        views.wide[1] += 0xffffffff;
    views.quads[0].y ^= 0x55;
    vstore4(views.vector, 1, out);
    out[8] = views.halves[5];

    uint x = in[4], *pointer = &x, **indirect = &pointer;
    bump(*indirect, 3);
    out[9] = x;

    uint filled[4];
    __builtin_memset(filled, 0xa5, sizeof filled);
    filled[0] = in[5];
    __builtin_memmove(filled + 1, filled, 10);
    out[10] = filled[1];
    out[11] = filled[2] ^ filled[3];
}
