// Work-items that part ways must be together again at the next barrier or subgroup function.
//! targets vulkan-all
//! case exits
//! run after_exits --global 16 --local 16  int[16]
//! expect out 120, 113, 112, 111, 110, 109, 108, 107, 106, 105, 104, 103, 102, 101, 100, 99
//! run into_loop --global 16 --local 16  int[16]
//! expect out 2, 3, 2, 3, 2, 3, 2, 3, 2, 3, 2, 3, 2, 3, 2, 3
//! run whole_subgroup --global 16 --local 16  int[16]
//! expect out 1
// LLVM's optimiser joins the two back edges of this one, after which the barrier is skipped in some iterations.
//! case shared-header
//! modes default O0
//! run shared_header --global 16 --local 16  int[16]
//! expect out 19
static int exchange(local int *shared, int x)
{
    int id = get_local_id(0);
    shared[id] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    x = shared[15 - id];
    barrier(CLK_LOCAL_MEM_FENCE);
    return x;
}

kernel void after_exits(global int *out)
{
    local int shared[16];
    int id = get_local_id(0), x;
    for (x = 0;; x++) {
        if (x == 15) {
            x += 6;
            break;
        }
        if (x == id)
            break;
        if (x > 100)
            return;
    }
    out[id] = exchange(shared, x + 99);
}

// One label starts both a loop that diverges and one that has barriers. Each pair of work-items takes 17 + 2 turns.
kernel void shared_header(global int *out)
{
    local int shared[16];
    int id = get_local_id(0), turns = 0, rounds = 0, other;
again:
    if (turns++ < id)
        goto again;
    other = exchange(shared, turns);
    if (++rounds < 2)
        goto again;
    out[id] = turns + other;
}

kernel void into_loop(global int *out)
{
    local int shared[16];
    int id = get_local_id(0), x = 0, rounds = 0;
    if (id & 1)
        goto middle;
    do {
        x++;
    middle:
        x = exchange(shared, x);
    } while (++rounds < 3);
    out[id] = x;
}

kernel void whole_subgroup(global int *out)
{
    int id = get_local_id(0), x = 0;
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++) {
            if (i + j == id)
                goto found;
            x += j;
        }
    x = out[0] * 0;
found:
    out[id] = sub_group_reduce_add(x >= 0) == get_sub_group_size();
}
