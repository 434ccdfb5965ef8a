// An address has no variable to be marked Coherent, so a barrier orders only its volatile accesses.
//! targets vulkan1.3+all,addressing=physical
//! has OpLoad .*Volatile
//! run mirror --global 4 --local 4 int[8]
//! expect out 0, 1, 2, 3, 3, 2, 1, 0
kernel void mirror(global int *out)
{
    int id = get_local_id(0);
    out[id] = id;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[4 + id] = out[3 - id];
}
