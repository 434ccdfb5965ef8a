// Work-items part ways after a barrier, or a uniform loop, that a uniform branch could have skipped. More branches follow.
//! case skipped-barrier
//! run skipped_barrier --global 8 --local 8  int[8] 1
//! expect out 0, 7, 0, 5, 0, 3, 100, 101
kernel void skipped_barrier(global int *out, int exchanges)
{
    local int shared[8];
    int id = get_local_id(0);
    if (exchanges) {
        shared[id] = id + 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id & 1)
            out[id] = shared[7 - id];
    }
    if (id > 5)
        out[id] += 100;
}

//! case uniform-loop
//! run uniform_loop --global 8 --local 8  int[8]  int[]:1,2,3 1 3
//! expect out 0, 6, 0, 18, 0, 30, 0, 42
kernel void uniform_loop(global int *out, global const int *weights, int sums, int count)
{
    int id = get_local_id(0);
    if (sums) {
        int sum = 0;
        for (int i = 0; i < count; i++)
            sum += weights[i] * id;
        if (sum & 2)
            out[id] = sum;
    }
}

// The condition is known where the loop has no iteration.
//! case known-after-empty-loop
//! run after_loop --global 8 --local 8  int[8]  int[]:1,2,3 3
//! expect out 0, 6, 0, 18, 0, 30, 100, 142
kernel void after_loop(global int *out, global const int *weights, int count)
{
    int id = get_local_id(0), sum = 0;
    for (int i = 0; i < count; i++)
        sum += weights[i] * id;
    if (sum & 2)
        out[id] = sum;
    if (id > 5)
        out[id] += 100;
}

//! case known-without-barrier
//! run after_barrier --global 8 --local 8  int[8] 1
//! expect out 0, 7, 0, 5, 0, 3, 100, 101
kernel void after_barrier(global int *out, int exchanges)
{
    local int shared[8];
    int id = get_local_id(0), value = 0;
    if (exchanges) {
        shared[id] = id + 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        value = shared[7 - id];
    }
    if (value & 1)
        out[id] = value;
    if (id > 5)
        out[id] += 100;
}

//! case in-a-loop
//! run in_a_loop --global 8 --local 8  int[8] 5
//! expect out 0, 18, 0, 14, 0, 10, 0, 6
kernel void in_a_loop(global int *out, int turns)
{
    local int shared[8];
    int id = get_local_id(0);
    for (int turn = 0; turn < turns; turn++) {
        if (turn & 1) {
            barrier(CLK_LOCAL_MEM_FENCE);
            shared[id] = id + turn + 1;
            barrier(CLK_LOCAL_MEM_FENCE);
            if (id & 1)
                out[id] += shared[7 - id];
        }
    }
}
