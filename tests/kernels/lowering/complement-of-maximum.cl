// Complements one element of a private array, through the same maximum with zero as the pinned-loads workaround adds.
//! run k --global 4 --local 4  uint[64]  uint[64]:step(100,1)
//! expect out[0] 101, 100, 103, 102, 0xffffff96, 104
kernel void k(global uint *out, global uint *in)
{
    uint i = get_global_id(0), own[16];
    for (int k = 0; k < 16; k++)
        own[k] = max(in[16 * i + (k ^ 1)], get_work_dim() >> 2);
    barrier(CLK_GLOBAL_MEM_FENCE);
    uint *chosen = &own[in[i] % 16];
    *chosen = ~max(*chosen, get_work_dim() >> 2);
    for (int k = 0; k < 16; k++)
        out[16 * i + k] = own[k];
}
