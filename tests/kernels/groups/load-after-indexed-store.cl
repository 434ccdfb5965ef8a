// Two elements of a private array are read after a barrier, and a store at a run-time index lies between the reads.
//! run overwrite --global 16 --local 16  uint[16]  uint[18]:6
//! expect out 1000
kernel void overwrite(global uint *out, global const uint *in)
{
    size_t i = get_global_id(0);
    uint a[3] = { in[i], in[i + 1], in[i + 2] };
    a[in[i] % 3] += 2;
    barrier(CLK_GLOBAL_MEM_FENCE);
    a[a[2] % 2] = 1000;
    out[i] = a[0];
}
