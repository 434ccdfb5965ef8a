// A cycle with two entries, between barriers. OpenCL modules get a reducible graph too.
//! run enter --global 4 --local 4 uint[4] 3
//! expect out 33, 23, 33, 23
kernel void enter(global uint *out, uint turns)
{
    local uint sums[4];
    uint id = get_local_id(0), sum = 0;
    sums[id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id & 1)
        goto middle;
    do {
        sums[id] += 10;
    middle:
        sum++;
    } while (sum < turns);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = sums[id ^ 2] + sum;
}
