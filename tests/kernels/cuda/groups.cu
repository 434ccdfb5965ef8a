// Cooperative groups, and the warp functions that the headers build from shuffles and votes.
//! bundle
//! run tiles --global 32,2 --local 32,2 int[128]
//! expect all 11, 0
//! run subsets --global 64 --local 64 int[128]
//! expect all 10, 0
//! run any_group --global 40 --local 40 int[80]
//! expect all 6, 0
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "check.cuh"

namespace cg = cooperative_groups;

__global__ void tiles(int *all)
{
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    auto tile = cg::tiled_partition<8>(warp);
    int id = block.thread_rank(), rank = id % 8, first = id - rank, *out = all + 2 * id;
    CHECK(id == threadIdx.x + 32 * threadIdx.y && block.size() == 64 && cg::this_grid().thread_rank() == id);
    CHECK(warp.meta_group_rank() == id / 32 && tile.meta_group_rank() == id / 8 % 4 && tile.meta_group_size() == 4);
    CHECK(tile.shfl(id, 11) == first + 3);
    CHECK(tile.shfl_up(id, 2) == (rank < 2 ? id : id - 2));
    CHECK(tile.shfl_down(id * 0x100000001, 3) == (rank < 5 ? id + 3 : id) * 0x100000001);
    CHECK(tile.ballot(id % 4 == 1) == 0x22);
    CHECK(tile.any(id == 9) == (first == 8));
    CHECK(cg::reduce(warp, id, cg::plus<int>()) == (id < 32 ? 496 : 1520));
    CHECK(cg::reduce(tile, float(id), cg::greater<float>()) == first + 7);
    CHECK(cg::exclusive_scan(tile, 2) == 2 * rank);
    CHECK(cg::tiled_partition(block, 4).thread_rank() == id % 4);
    cg::sync(block);
}

__global__ void subsets(int *all)
{
    int id = threadIdx.x, lane = id % 32, same, *out = all + 2 * id;
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    CHECK(__match_any_sync(~0u, lane % 4) == 0x11111111u << lane % 4);
    CHECK(__match_all_sync(~0u, id / 40, &same) == (id < 32 ? ~0u : 0));
    CHECK(__reduce_add_sync(~0u, lane) == 496);
    CHECK(__reduce_min_sync(~0u, 5 - lane) == -26);
    CHECK(__uni_sync(~0u, id < 40) == (id < 32));
    cg::coalesced_group half = cg::binary_partition(warp, lane % 2);
    CHECK(cg::reduce(half, lane, cg::plus<int>()) == (lane % 2 ? 256 : 240));
    CHECK(half.shfl(lane, 5) == 10 + lane % 2);
    CHECK(half.ballot(lane < 6) == 7);
    cg::coalesced_group third = cg::labeled_partition(warp, lane % 3);
    CHECK(third.thread_rank() == lane / 3 && third.meta_group_size() == 3 && third.meta_group_rank() == lane % 3);
    CHECK(cg::inclusive_scan(third, 1) == lane / 3 + 1);
}

// The block's last tile is short, and a thread_group does not say by its type what it holds.
__global__ void any_group(int *all)
{
    cg::thread_block block = cg::this_thread_block();
    int id = threadIdx.x, *out = all + 2 * id;
    cg::thread_group tile = cg::tiled_partition(block, 16), whole = block;
    CHECK(tile.size() == (id < 32 ? 16 : 8) && tile.thread_rank() == id % 16);
    CHECK(whole.size() == 40 && whole.thread_rank() == id);
    auto eight = cg::tiled_partition<8>(block);
    cg::coalesced_group undivided = cg::binary_partition(eight, id < 16), half = cg::binary_partition(eight, id % 2);
    CHECK(undivided.meta_group_size() == 1 && undivided.meta_group_rank() == 0);
    CHECK(half.meta_group_size() == 2 && half.meta_group_rank() == id % 2);
    cg::thread_group pair = cg::tiled_partition(cg::thread_group(half), 2);
    CHECK(pair.size() == 2 && pair.thread_rank() == id / 2 % 2);
    __shared__ int values[40];
    values[id] = id;
    pair.sync();
    CHECK(values[id ^ 2] == (id ^ 2));
}
