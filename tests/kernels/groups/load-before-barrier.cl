// A value that was loaded before a barrier must not be loaded again after it.
//! run keep --global 4 --local 4 uint[4] uint[8]:step(10,1)
//! expect out 11, 13, 15, 17
kernel void keep(global uint *out, global uint *data)
{
    uint id = get_global_id(0);
    global uint *mine = data + 2 * id;
    uint old = mine[1];
    mine[1] = 6;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = old;
}
