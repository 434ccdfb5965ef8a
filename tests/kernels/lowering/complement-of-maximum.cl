// Complements one element of a private array. Intel's runtime takes an exclusive or with another value instead, if the
// loads pass through the maximum with an opaque zero that PoCL needs.
//! run k --global 4 --local 4  uint[64]  uint[64]:step(100,1)
//! expect out[0] 101, 100, 103, 102, 0xffffff96, 104
kernel void k(global uint *out, global uint *in)
{
    uint i = get_global_id(0), own[16];
    for (int k = 0; k < 16; k++)
        own[k] = in[16 * i + (k ^ 1)];
    barrier(CLK_GLOBAL_MEM_FENCE);
    uint *chosen = &own[in[i] % 16];
    *chosen = ~*chosen;
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (int k = 0; k < 16; k++)
        out[16 * i + k] = own[k];
}
