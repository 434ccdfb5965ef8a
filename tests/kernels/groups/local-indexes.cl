// Indexes whose other terms wrap in 32 bits, or are negative, before the work-item's id is added.
//! run wrapping --global 4 --local 4 uint[8] 0xfffffffe 0x80000001
//! expect out 0, 0, 10, 11, 11, 12, 13, 14
//! run negative --global 4 --local 4 int[4] int[12]:step(0,1) -3 4
//! expect out 7, 10, 13, 16
//! run scan --global 8 --local 8 uint[8]:step(1,1)
//! expect out 1, 3, 6, 10, 15, 21, 28, 36
kernel void wrapping(global uint *out, uint minus_two, uint large)
{
    local uint row[8];
    uint id = get_local_id(0);
    row[id] = 10 + id;
    row[id + 4] = 14 + id;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id >= 2)
        out[id] = row[minus_two + id];
    out[id + 4] = row[large + id - 0x80000000];
}

kernel void negative(global int *out, global const int *in, int back, int width)
{
    int at = get_global_id(0), x = at + back;
    global const int *middle = in + 6;
    out[at] = middle[x - 2] + middle[x + width - 4] + middle[x];
}

// The loop is unrolled, barriers and all.
kernel void scan(global uint *out)
{
    local uint sums[8];
    uint id = get_local_id(0);
    sums[id] = out[id];
    for (uint reach = 1; reach < 8; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint before = id >= reach ? sums[id - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[id] += before;
    }
    out[id] = sums[id];
}
