// Each work-item picks or replaces its own lane of a vector that all share, and uses the result after a barrier.
//! run picked --global 4 --local 4 int[4] 1
//! expect out 11, 21, 31, 41
//! run shuffled --global 4 --local 4 int2[4] 1
//! expect out 11, 41, 21, 31, 31, 21, 41, 11
//! run replaced --global 4 --local 4 int4[4] 1
//! expect out 7, 1, 1, 1, 1, 7, 1, 1, 1, 1, 7, 1, 1, 1, 1, 7
kernel void picked(global int *out, int one)
{
    uint id = get_local_id(0);
    int4 all = (int4)(10, 20, 30, 40) + one;
    int mine = all[id];
    out[id] = mine;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = mine;
}

kernel void shuffled(global int2 *out, int one)
{
    uint id = get_local_id(0);
    int2 mine = shuffle((int4)(10, 20, 30, 40) + one, (uint2)(id, 3 - id));
    out[id] = mine;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = mine;
}

kernel void replaced(global int4 *out, int one)
{
    uint id = get_local_id(0);
    int4 mine = one;
    mine[id] = 7;
    out[id] = mine;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = mine;
}
