// Warp functions that only some warps or lanes of a block reach. Each thread checks its own results against arithmetic,
// and writes 1 if they agree.
//! run block_sum --global 256 --local 128  uint[2]
//! expect out 8128, 24512
//! run early_return --global 192 --local 96  uint[192]:1  150
//! expect out 1
//! run turns --global 192 --local 96  uint[192]
//! expect out 1
//! run nested_turns --global 128 --local 128  uint[128]  2
//! expect out 1
//! run masks --global 64 --local 64  uint[64]
//! expect out 1
//! run leaving_lanes --global 64 --local 64  uint[64]
//! expect out 1
//! run both_arms --global 64 --local 64  uint[64]
//! expect out 1
//! run through_memory --global 96 --local 96  uint[96]
//! expect out 1
//! run from_one_lane --global 64 --local 64  uint[64]  uint[2]
//! expect out 1
//! run barrier_in_loop --global 96 --local 96  uint[96]:1  uint[]:3
//! expect out 1
//! case emulated
//! targets opencl vulkan
//! case native
//! targets opencl3.0,warps=native
//! unfit pocl
#include "warp.h"

// The sum of the ids of this thread's warp.
static uint sum_of_threads(void)
{
    return (thread() - lane()) * 32 + 496;
}

kernel void block_sum(global uint *out)
{
    local uint sums[32];
    uint sum = warp_sum(get_global_id(0));
    if (lane() == 0)
        sums[thread() / 32] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (thread() < 32) {
        sum = warp_sum(thread() < get_local_size(0) / 32 ? sums[thread()] : 0);
        if (thread() == 0)
            out[get_group_id(0)] = sum;
    }
}

// One warp loses some lanes, and the next all of them.
kernel void early_return(global uint *out, uint count)
{
    uint id = get_global_id(0);
    if (id >= count)
        return;
    uint lanes = min(32u, count - (id - lane()));
    out[id] = __kiln_warp_ballot(FULL, 1) == FULL >> (32 - lanes) && __kiln_warp_shuffle(FULL, id, 0) == id - lane();
}

__attribute__((noinline)) static uint called_sum(uint value)
{
    return warp_sum(value);
}

// The last result outlives the turns that other warps go on to make.
kernel void turns(global uint *out)
{
    uint count = thread() / 32 * 2 + get_group_id(0), total = 0, last = 0;
    for (uint turn = 1; turn <= count; turn++)
        total += last = called_sum(thread() * turn);
    out[get_global_id(0)] = total == sum_of_threads() * count * (count + 1) / 2 && last == sum_of_threads() * count;
}

kernel void nested_turns(global uint *out, uint rows)
{
    uint warp = thread() / 32, total = 0, expected = 0;
    for (uint row = warp; row < rows + 2; row++) {
        uint part = 0;
        for (uint column = lane(); column < 40 + row; column += 32)
            part += column;
        if (row == 1)
            continue;
        for (uint turn = 0; turn < row; turn++) {
            total += __kiln_warp_shuffle(FULL, part, turn);
            expected += 2 * turn + 32;
            if (turn == 1 && warp == 2)
                goto done;
        }
    }
done:
    out[thread()] = total == expected && (total != 0);
}

kernel void masks(global uint *out)
{
    uint half_mask = lane() < 16 ? 0x0000ffff : 0xffff0000;
    bool right = __kiln_warp_ballot(half_mask, lane() % 2) == (0xaaaaaaaa & half_mask);
    if (lane() % 4 == 1) {
        right &= __kiln_warp_active_mask() == 0x22222222;
        right &= __kiln_warp_shuffle(0x22222222, thread(), lane() ^ 4) == (thread() ^ 4);
    } else {
        right &= __kiln_warp_ballot(0xdddddddd, lane() < 8) == 0xdd;
    }
    out[thread()] = right;
}

kernel void leaving_lanes(global uint *out)
{
    uint limit = lane() / 4 + thread() / 32, mask = FULL, seen = 0, expected = 0;
    for (uint turn = 0; mask = __kiln_warp_ballot(mask, turn < limit), turn < limit; turn++) {
        seen += popcount(mask) + __kiln_warp_shuffle(mask, lane() + turn, 31);
        expected += 4 * (7 + thread() / 32 - turn) + 31 + turn;
    }
    out[thread()] = seen == expected && warp_sum(1) == 32;
}

// Lanes in one arm read those in the other.
kernel void both_arms(global uint *out)
{
    bool right;
    if (lane() % 2) {
        right = __kiln_warp_shuffle(FULL, thread() + 100, lane() - 1) == (thread() - 1) * 3;
        right &= __kiln_warp_ballot(FULL, lane() < 4) == 0x5000000a;
    } else {
        right = __kiln_warp_shuffle(FULL, thread() * 3, lane() + 1) == thread() + 101;
        right &= __kiln_warp_ballot(FULL, lane() >= 28) == 0x5000000a;
    }
    out[thread()] = right;
}

kernel void through_memory(global uint *out)
{
    local uint shared[96];
    uint sum = sum_of_threads();
    if (thread() / 32 != 1) {
        shared[thread()] = thread();
        for (uint distance = 16; distance; distance /= 2) {
            __kiln_warp_sync(FULL);
            uint other = shared[thread() ^ distance];
            __kiln_warp_sync(FULL);
            shared[thread()] += other;
        }
        sum = shared[thread()];
    }
    out[thread()] = sum == sum_of_threads();
}

// A driver must not join the two tests, and then run the readers first.
kernel void from_one_lane(global uint *out, global uint *mailbox)
{
    uint seen = 7 + thread() / 32;
    if (lane() == 9)
        mailbox[thread() / 32] = seen;
    __kiln_warp_sync(FULL);
    if (lane() != 9)
        seen = mailbox[thread() / 32];
    out[thread()] = seen == 7 + thread() / 32;
}

// The count comes from memory, so it is not known to be the same for all.
kernel void barrier_in_loop(global uint *out, global const uint *count)
{
    local uint sum;
    uint total = 0;
    for (uint turn = 0; turn < *count; turn++) {
        if (thread() / 32 == turn) {
            uint own = warp_sum(thread());
            if (lane() == 5)
                sum = own;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        total += sum;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[thread()] = total == 95 * 96 / 2;
}
