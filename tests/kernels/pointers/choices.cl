// Pointers whose object is known only at run time, in each address space.
//! options -cl-std=CL3.0
//! targets opencl vulkan vulkan1.1,bits=32
//! run choose --global 16 --local 8 uint[128] uint[64]:random(1) uint[64]:random(2) uchar[64]:random(3) local:64
//! expect out source
//! run walk_back --global 4 uint[4] uint[8]:step(1,1)
//! expect out 1, 3, 6, 10
//! run realign --global 8 uint[8] uint[16]:step(0,3)
//! expect out 0, 0, 0, 0, 3, 3, 3, 3
constant uint first[4] = { 1, 2, 3, 4 };
constant ushort second[8] = { 10, 20, 30, 40, 50, 60, 70, 80 };

__attribute__((noinline)) static uint mix_into(uint *to, const uchar *from, uint n)
{
    for (uint i = 0; i < n; i++)
        *to = *to * 31 + from[i];
    return *to;
}

kernel void choose(global uint *out, global uint *a, global const uint *b, constant uchar *bytes, local uint *given)
{
    local uint shared[8][2];
    uint id = get_global_id(0), l = get_local_id(0), x = b[id];
    uint own[3] = { x, ~x, 7 }, other[2] = { 5, x >> 3 };
    global uint *o = out + 8 * id;
    shared[l][0] = shared[l][1] = given[2 * l] = given[2 * l + 1] = x * 3;
    uint *places[] = { a + id, shared[l], given + 2 * l, own + 1, other };
    uint *to = places[id % 5];
    o[0] = mix_into(to, (const uchar *)(x & 1 ? (const uint *)b + id : own), 1 + x % 4);
    o[1] = own[1] + other[0] + shared[l][0] + given[2 * l] + a[id];
    o[2] = *to;
    o[3] = atomic_fetch_add_explicit((volatile atomic_uint *)places[id % 3], 2, memory_order_relaxed);
    constant uchar *tables[] = { (constant uchar *)first, (constant uchar *)second, bytes };
    o[4] = tables[x % 3][id];
    o[5] = *(constant ushort *)(tables[id % 3] + 2);
}

// The pointer ends just before its buffer, as on any real device.
kernel void walk_back(global uint *out, global const uint *in)
{
    for (global const uint *p = in + get_global_id(0); p >= in; p--)
        out[get_global_id(0)] += *p;
}

kernel void realign(global uint *out, global const uint *in)
{
    uintptr_t address = (uintptr_t)((global const uchar *)in + get_global_id(0));
    out[get_global_id(0)] = *(global const uint *)(address & ~(uintptr_t)3);
}
