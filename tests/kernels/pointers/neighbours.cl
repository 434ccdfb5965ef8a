// Work-items write neighbouring bytes and shorts of one word at once, in buffers and in local memory.
//! run bytes --global 64 --local 64 uchar[64]:0xff ushort[64]:0xffff uint[16]
//! expect b step(1,3)
//! expect s step(1000,7)
//! expect words source
//! run aliased --global 4 uint[4]:1 alias(0)
//! expect a 0x3f800000
kernel void bytes(global uchar *b, global ushort *s, global uint *words)
{
    local union {
        uchar bytes[64];
        uint words[16];
    } shared;
    uint id = get_local_id(0);
    b[id] = 1 + 3 * id;
    s[id] = 1000 + 7 * id;
    shared.bytes[id] = id ^ 0x5a;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < 16)
        words[id] = shared.words[15 - id];
}

kernel void aliased(global uint *a, global uint *b)
{
    uint id = get_global_id(0);
    a[id] = 5;
    b[id] = as_uint(1.0f) - 5;
    a[id] += 5;
}
