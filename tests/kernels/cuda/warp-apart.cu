// Threads that meet at different calls and barriers. Each checks its own results against arithmetic, and writes 1 if
// they agree.
//! run own_loops --global 64 --local 64  int[64]  int[]:0,1,1,0,1  3
//! expect out 1
//! run one_after_another --global 40 --local 40  int[40]
//! expect out 1
//! run other_turns --global 64 --local 64  int[64]  2
//! expect out 1
//! run overlapping_masks --global 64 --local 64  int[64]
//! expect out 1
//! run narrow_rows --global 16,4 --local 16,4  int[64]
//! expect out 1
//! run narrow_rows --global 32,2 --local 32,2  int[64]
//! expect out 1
//! run within_tiles --global 16,4 --local 16,4  int[64]
//! expect out 1
//! run wide_switch --global 64 --local 64  int[64]  int[]:0,1,2,3,4
//! expect out 1
//! run late_writers --global 40 --local 40  int[40]
//! expect out 1
//! run active_again --global 64 --local 64  int[64]  2
//! expect out 1
//! run barrier_loops --global 96 --local 96  int[96]:1  3
//! expect out 1
//! run left_early --global 64 --local 64  int[64]  int[]:0,2,3
//! expect out 1
//! run deadlock --global 64 --local 64  int[64]
//! expect out 1
//! case emulated
//! targets opencl vulkan1.1
//! modes default
//! case native
//! targets opencl3.0+all,warps=native
//! modes default
//! unfit pocl
#include <cooperative_groups.h>

// The branch depends on data, and the number of turns is not known. Values of several types outlive the calls.
__global__ void own_loops(int *out, const int *sides, int turns)
{
    int id = threadIdx.x, partner = id ^ 1;
    float sum = 0;
    long long wide = 1LL << 40;
    short narrow = 0;
    if (sides[id % 5])
        for (int i = 0; i < turns; i++)
            sum += __shfl_xor_sync(~0u, id + i, 1), wide += i;
    else
        for (int i = 0; i < turns; i++)
            sum += __shfl_xor_sync(~0u, 100 * id, 1), narrow += i;
    out[id] = sum == (sides[partner % 5] ? 3 * partner + 3 : 300 * partner) && wide + narrow == (1LL << 40) + 3;
}

// The second warp is short.
__global__ void one_after_another(int *out)
{
    __shared__ int values[40];
    int id = threadIdx.x, seen = 0;
    if (id % 2) {
        values[id] = id;
        __syncwarp();
        seen = values[id - 1];
    }
    out[id] = -1;
    if (id % 2 == 0) {
        values[id] = 2 * id;
        __syncwarp();
        seen = values[id + 1];
    }
    out[id] = seen == (id % 2 ? 2 * id - 2 : id + 1);
}

// A third of the lanes call in each turn.
__global__ void other_turns(int *out, int calls)
{
    int id = threadIdx.x, total = 0;
    for (int turn = 0; turn < 3 * calls; turn++)
        if (turn % 3 == id % 32 % 3)
            total += __shfl_sync(~0u, turn, 2) + __popc(__ballot_sync(~0u, turn % 3 == 1));
    out[id] = total == 2 + 5 + 2 * 11;
}

// The upper lanes first shuffle among themselves, at the call where the lower ones wait for all.
__global__ void overlapping_masks(int *out)
{
    int id = threadIdx.x, upper = id & 16;
    int first = __shfl_xor_sync(upper ? 0xffff0000 : ~0u, id, upper ? 1 : 16), second = id - 16;
    if (upper)
        second = __shfl_xor_sync(~0u, id + 100, 16);
    out[id] = first == (upper ? id ^ 1 : id + 116) && second == id - 16;
}

// Warps take one way only if a row is a whole warp.
__global__ void narrow_rows(int *out)
{
    int id = threadIdx.y * blockDim.x + threadIdx.x, seen;
    if (threadIdx.y % 2)
        seen = __shfl_xor_sync(~0u, id + 100, 16);
    else
        seen = __shfl_sync(~0u, -id, id % 32 ^ 16);
    out[id] = seen == ((id ^ 16) / blockDim.x % 2 ? (id ^ 16) + 100 : -(id ^ 16));
}

// The branch parts runs of 4 lanes, so it parts the tiles.
__global__ void within_tiles(int *out)
{
    auto block = cooperative_groups::this_thread_block();
    auto tile = cooperative_groups::tiled_partition<8>(block);
    int id = block.thread_rank();
    out[id] = block.thread_rank() / 4 % 2 ? tile.shfl_xor(id, 4) == 4 - id : tile.shfl_xor(-id, 4) == id + 4;
}

// A barrier follows, so the whole block changes its form. A private array and a pointer outlive the calls.
__global__ void wide_switch(int *out, const int *ways)
{
    __shared__ int values[64];
    int id = threadIdx.x, own[4] = { id, id + 1, id + 2, id + 3 }, way = ways[id % 5];
    int *place = id % 2 ? &values[id] : &own[way % 4];
    switch (way) {
    case 0:
        *place = __shfl_xor_sync(~0u, own[way], 1);
        break;
    case 1:
        *place = __shfl_xor_sync(~0u, own[way] - 1, 1);
        break;
    case 2:
        *place = __shfl_xor_sync(~0u, own[way] - 2, 1);
        break;
    default:
        *place = __shfl_xor_sync(~0u, id, 1);
    }
    __syncthreads();
    out[id] = *place == (id ^ 1) && values[(63 - id) | 1] == ((63 - id) & ~1);
}

// With this width the kernel starts in its general form, where some lanes wait for several turns of the others.
__global__ void late_writers(int *out)
{
    __shared__ unsigned values[40];
    unsigned id = threadIdx.x, all = ~0u >> (threadIdx.x / 32 * 24), mask = all, total = id + 7;
    for (unsigned turn = 0; mask = __ballot_sync(mask, turn < id % 4), turn < id % 4; turn++)
        total += __ballot_sync(mask, id % 4 == 3) == (all & 0x88888888);
    values[id] = total;
    __syncwarp(all);
    total = values[id | 3];
    __syncwarp(all);
    out[id] = total == (id | 3) + 10;
}

// Lanes that have met apart are active together again after a branch, and in each turn of a loop.
__global__ void active_again(int *out, int turns)
{
    int id = threadIdx.x;
    bool right = id % 2 ? __ballot_sync(~0u, 1) == 0xaaaaaaaa : __any_sync(~0u, 0);
    for (int turn = 0; turn < turns; turn++) {
        right &= __activemask() == ~0u;
        if (id % 4 == turn)
            right &= __activemask() == 0x11111111u << turn && __shfl_xor(id, 4) == (id ^ 4);
    }
    out[id] = right;
}

// One warp produces, one consumes, and the last returns after the first barrier.
__global__ void barrier_loops(int *out, int turns)
{
    __shared__ int values[32];
    int lane = threadIdx.x % 32, total = 0;
    if (threadIdx.x < 32) {
        for (int i = 0; i < turns; i++) {
            values[lane] = lane + i;
            __syncthreads();
            __syncthreads();
        }
    } else {
        for (int i = 0; i < 2 * turns; i++) {
            __syncthreads();
            if (threadIdx.x >= 64)
                return;
            if (i % 2 == 0)
                total += values[31 - lane];
        }
        out[threadIdx.x] = total == 3 * (31 - lane) + 3;
    }
}

// The first warp has left the loop when the lanes of the second part, and must wait for them at the barrier.
__global__ void left_early(int *out, const int *counts)
{
    __shared__ int values[64];
    int id = threadIdx.x, count = counts[id < 32 ? 0 : 1 + id % 2], total = id;
    values[id] = -1;
    for (int i = 0; i < count; i++)
        total += __popc(__ballot_sync(~0u, 1));
    if (count == 2)
        total += __popc(__ballot_sync(~0u, 1));
    values[id] = total;
    __syncthreads();
    out[id] = values[63 - id] == 63 - id + (id < 32 ? 96 : 0);
}

// This would hang in CUDA. Its values are undefined, but it ends.
__global__ void deadlock(int *out)
{
    if (threadIdx.x % 2) {
        out[threadIdx.x] = __shfl_sync(~0u, 5, 0);
        __syncwarp();
    } else {
        __syncwarp();
        out[threadIdx.x] = __shfl_sync(~0u, 6, 1);
    }
    out[threadIdx.x] = 1;
}
