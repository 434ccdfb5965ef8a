// Code that relies on the lanes of a warp taking their volatile accesses to shared memory in step.
//! run reduction --global 256 --local 128  int[2]
//! expect out 8128, 24512
//! run halving --global 40 --local 40  int[40]
//! expect out 28
//! run scan --global 16,4 --local 16,4  int[64]  32
//! expect out 1
//! run after_parting --global 64 --local 64  int[64]
//! expect out 1
//! case default-targets
//! bundle
//! case emulated
//! targets opencl vulkan1.1
//! modes default

static __device__ __noinline__ void finish(volatile int *sums, int id)
{
    sums[id] += sums[id + 32];
    sums[id] += sums[id + 16];
    sums[id] += sums[id + 8];
    sums[id] += sums[id + 4];
    sums[id] += sums[id + 2];
    sums[id] += sums[id + 1];
}

__global__ void reduction(int *out)
{
    __shared__ int sums[128];
    int id = threadIdx.x;
    sums[id] = blockIdx.x * blockDim.x + id;
    __syncthreads();
    for (int half = blockDim.x / 2; half > 32; half /= 2) {
        if (id < half)
            sums[id] += sums[id + half];
        __syncthreads();
    }
    if (id < 32)
        finish(sums, id);
    if (id == 0)
        out[blockIdx.x] = sums[0];
}

// Each 8 lanes add up their ranks, and all read what the first one wrote.
__global__ void halving(int *out)
{
    __shared__ volatile int sums[40];
    int id = threadIdx.x, rank = id % 8;
    sums[id] = rank;
    for (int half = 4; half; half /= 2)
        if (rank < half)
            sums[id] += sums[id + half];
    out[id] = sums[id - rank];
}

// Each lane reads before any writes.
__global__ void scan(int *out, int lanes)
{
    __shared__ volatile int sums[64];
    int id = threadIdx.y * blockDim.x + threadIdx.x, lane = id % 32;
    sums[id] = lane;
    for (int distance = 1; distance < lanes; distance *= 2)
        if (lane >= distance)
            sums[id] += sums[id - distance];
    out[id] = sums[id] == lane * (lane + 1) / 2;
}

// The same holds in the general form.
__global__ void after_parting(int *out)
{
    __shared__ volatile int values[2];
    int id = threadIdx.x, odd = id % 2 ? __popc(__ballot_sync(~0u, 1)) : 16 * __any_sync(~0u, 0);
    if (id % 32 == 5)
        values[id / 32] = odd + id;
    out[id] = values[id / 32] == 16 + id / 32 * 32 + 5;
}
