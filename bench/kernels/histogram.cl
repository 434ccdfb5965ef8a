// Counts the bytes of words with local atomics, then adds the counts to the global ones.
//! run histogram --global 16384 --local 256  uint[256]  uint[262144]:random(1)  uint:262144
//! expect 0 source
kernel void histogram(global uint *out, global const uint *in, uint count)
{
    local uint bins[256];
    uint id = get_local_id(0);
    bins[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_global_id(0); i < count; i += get_global_size(0)) {
        uint word = in[i];
        for (int shift = 0; shift < 32; shift += 8)
            atomic_inc(&bins[word >> shift & 255]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&out[id], bins[id]);
}
