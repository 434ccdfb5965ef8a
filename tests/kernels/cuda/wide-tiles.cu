// Tiles of several warps, also when the tiles of a block go different ways.
//! targets opencl vulkan1.1
//! case apart
//! run collectives --global 64,4 --local 64,4 int[512]
//! expect all 12, 0
//! run turns --global 256 --local 256 int[512]
//! expect all 2, 0
//! run arms --global 256 --local 256 int[512]
//! expect all 1, 0
//! run halves --global 128 --local 128 int[256]
//! expect all 1, 0
//! run nested --global 256 --local 256 int[512]
//! expect all 1, 0
//! case default-targets
//! bundle
//! modes default
//! run collectives --global 256 --local 256 int[512]
//! expect all 12, 0
//! run turns --global 256 --local 256 int[512]
//! expect all 2, 0
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "check.cuh"

namespace cg = cooperative_groups;

// Returns the value of the thread at the other end of the group.
__device__ int mirror(cg::thread_group group, int *room, int value)
{
    room[group.thread_rank()] = value;
    group.sync();
    value = room[group.size() - 1 - group.thread_rank()];
    group.sync();
    return value;
}

__global__ void collectives(int *all)
{
    __shared__ cg::block_tile_memory<256> memory;
    __shared__ int room[256];
    cg::thread_block block = cg::this_thread_block(memory);
    auto tile = cg::tiled_partition<128>(block);
    cg::thread_block_tile<64> half = cg::tiled_partition<64>(tile);
    int id = block.thread_rank(), rank = id % 128, first = id - rank, *out = all + 2 * id;
    CHECK(tile.thread_rank() == rank && tile.size() == 128 && half.thread_rank() == id % 64);
    CHECK(tile.meta_group_rank() == id / 128 && tile.meta_group_size() == 2 && half.meta_group_rank() == rank / 64);
    CHECK(cg::tiled_partition<32>(tile).meta_group_rank() == rank / 32);
    CHECK(tile.shfl(id * 0x100000001, 77) == (first + 77) * 0x100000001);
    CHECK(tile.any(id == 200) == (first == 128));
    CHECK(half.all(id != 70) == (id / 64 != 1));
    CHECK(cg::reduce(tile, id, cg::plus<int>()) == 128 * first + 8128);
    CHECK(cg::reduce(half, float(id), cg::greater<float>()) == (id | 63));
    CHECK(cg::inclusive_scan(tile, rank) == rank * (rank + 1) / 2);
    CHECK(cg::exclusive_scan(tile, rank + 1) == rank * (rank + 1) / 2);
    CHECK(cg::inclusive_scan(tile, id, [](int earlier, int) { return earlier; }) == first);
    CHECK(mirror(half, room + (id & ~63), id) == (id ^ 63));
}

// One tile returns, and each other goes round a different number of times.
__global__ void turns(int *all)
{
    __shared__ int room[256];
    auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    int id = threadIdx.x, number = tile.meta_group_rank(), value = id, sum = 0, *out = all + 2 * id;
    if (number == 0) {
        out[0] = 2;
        return;
    }
    for (int turn = 0; turn < number; turn++) {
        value = mirror(tile, room + 64 * number, value);
        sum += cg::reduce(tile, turn + 1, cg::plus<int>());
    }
    CHECK(value == (number % 2 ? id ^ 63 : id));
    CHECK(sum == 32 * number * (number + 1));
}

// A tile's barrier is not the one that the other tile waits at.
__global__ void arms(int *all)
{
    __shared__ int room[128], result[128];
    auto tile = cg::tiled_partition<128>(cg::this_thread_block());
    int rank = tile.thread_rank(), *out = all + 2 * threadIdx.x;
    if (tile.meta_group_rank() == 0) {
        result[rank] = mirror(tile, room, 5 * rank + 1);
        __syncthreads();
        CHECK(result[rank ^ 64] == 5 * (rank ^ 63) + 1);
    } else {
        __syncthreads();
        CHECK(result[rank] == 5 * (127 - rank) + 1);
    }
}

// The warps of one tile wait for each other in two arms.
__global__ void halves(int *all)
{
    __shared__ int room[128];
    auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    int id = threadIdx.x, *out = all + 2 * id;
    if (tile.thread_rank() < 32) {
        room[id] = 3 * id + 1;
        tile.sync();
        CHECK(room[id + 32] == -id - 32);
    } else {
        room[id] = -id;
        cg::sync(tile);
        CHECK(room[id - 32] == 3 * (id - 32) + 1);
    }
}

// A quarter of the block works alone, then a half, and the others wait for both.
__global__ void nested(int *all)
{
    __shared__ int room[128], first[64], second[128];
    cg::thread_block block = cg::this_thread_block();
    int id = threadIdx.x, *out = all + 2 * id;
    if (id < 128) {
        if (id < 64)
            first[id] = mirror(cg::tiled_partition<64>(block), room, 7 * id + 1);
        auto half = cg::tiled_partition<128>(block);
        half.sync();
        second[id] = mirror(half, room, first[id % 64]);
    }
    block.sync();
    CHECK(second[id % 128] == 7 * (id % 64) + 1);
}
