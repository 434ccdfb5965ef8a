// The first warp returns, and the others have more to do after their last shuffle.
//! run tail --global 128 --local 128 int[256]
//! expect all 2, 0
#include "check.cuh"

__global__ void tail(int *all)
{
    int id = threadIdx.x, warp = id / 32, sum = 0, *out = all + 2 * id;
    if (warp == 0) {
        out[0] = 2;
        return;
    }
    for (int turn = 0; turn < warp; turn++)
        sum += __shfl_xor_sync(~0u, turn + 1, 1);
    CHECK(sum > 0);
    CHECK(sum == warp * (warp + 1) / 2);
}
