// A counter leaves a loop with two entries, in which work-items differ, and is used after a loop of barriers.
//! run count --global 8 --local 4 int[8] int[]:1,1,1,1,1,1,1,-1 1
//! expect out 0, 0, 0, 0, 4, 0, 0, 0
kernel void count(global int *out, global const int *signs, uint rounds)
{
    int item = get_global_id(0), fuel = 6;
    uint turn = 0;
    for (uint round = 0; round <= rounds; round++) {
        if (signs[item] < 0 && item <= signs[0] && fuel-- > 0)
            goto inside;
        for (turn = 0; turn < (item & 3); turn++) {
        inside:;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[item] = turn ? 0 : item;
}
