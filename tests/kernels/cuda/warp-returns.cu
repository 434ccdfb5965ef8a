// Threads that have returned take no part in a later __syncthreads(), whether or not a warp function follows.
//! run after_warps --global 192 --local 96  uint[192]:7  128
//! expect out[0] 1520
//! expect out[63] 2544, 496
//! expect out[95] 496, 3568
//! expect out[127] 3568, 7
//! run before_return --global 96 --local 96  uint[96]:7  40
//! expect out[0] 1520, 1520
//! expect out[39] 496, 7
//! run plain --global 96 --local 96  uint[96]:7  40
//! expect out[0] 41, 40
//! expect out[39] 2, 7
//! run counting --global 64 --local 64  uint[64]
//! expect out[0] 0, 63021, 63021
//! run padding --global 64 --local 64  uint[64]:40  40
//! expect out 40
//! run padding_set --global 64 --local 64  uint[64]:40  40  4
//! expect out 40
//! run padding_moved --global 64 --local 64  uint[64]:40  40  4
//! expect out 40
//! run padding_exponent --global 64 --local 64  uint[64]:40  40  0.5
//! expect out 40
//! run padding_anywhere --global 64 --local 64  uint[64]:40  40  64
//! expect out 40
//! run fewer_each_turn --global 64 --local 64  uint[64]  3
//! expect out[47] 168, 120
//! expect out[55] 120, 64
//! run until_found --global 64 --local 64  uint[64]:1  uint[1]
//! expect out 1
//! run own_copy --global 64 --local 64  uint[64]  uint:1,1,1,1  0
//! expect out 0, 48, 48, 48
//! case emulated
//! targets opencl vulkan1.1
//! case native
//! targets opencl3.0+all,warps=native
//! unfit pocl
static __device__ unsigned warp_sum(unsigned value)
{
    for (int distance = 16; distance; distance /= 2)
        value += __shfl_xor_sync(~0u, value, distance);
    return value;
}

// Each warp gets the sum of the next one that is left.
__global__ void after_warps(unsigned *out, unsigned count)
{
    __shared__ unsigned sums[3];
    unsigned first = blockIdx.x * blockDim.x, id = first + threadIdx.x, warp = threadIdx.x / 32;
    if (id >= count)
        return;
    sums[warp] = warp_sum(id);
    __syncthreads();
    out[id] = sums[warp < 2 && first + 32 * warp + 32 < count ? warp + 1 : 0];
}

__global__ void before_return(unsigned *out, unsigned count)
{
    __shared__ unsigned sums[96];
    unsigned sum = warp_sum(threadIdx.x);
    if (threadIdx.x >= count)
        return;
    sums[threadIdx.x] = sum;
    __syncthreads();
    out[threadIdx.x] = sums[count - 1 - threadIdx.x];
}

__global__ void plain(unsigned *out, unsigned count)
{
    __shared__ unsigned values[96];
    if (threadIdx.x >= count)
        return;
    unsigned value = threadIdx.x;
    for (unsigned turn = 0; turn < count / 13; turn++) {
        values[threadIdx.x] = value + (turn > 0);
        __syncthreads();
        value = values[count - 1 - threadIdx.x];
        __syncthreads();
    }
    out[threadIdx.x] = value;
}

__global__ void counting(unsigned *out)
{
    if (threadIdx.x == 0)
        return;
    unsigned all = __syncthreads_count(1);
    out[threadIdx.x] = 1000 * all + __syncthreads_count(threadIdx.x % 3 == 0);
}

static __device__ unsigned sum_of(const unsigned *values)
{
    unsigned sum = 0;
    for (int i = 0; i < 64; i++)
        sum += values[i];
    return sum;
}

// The barrier waits until the other threads have returned, so it shows what they wrote.
__global__ void padding(unsigned *out, unsigned count)
{
    __shared__ unsigned values[64];
    values[threadIdx.x] = 100;
    __syncthreads();
    if (threadIdx.x < count) {
        values[threadIdx.x] = 1;
    } else {
        values[threadIdx.x] = 0;
        return;
    }
    __syncthreads();
    out[threadIdx.x] = sum_of(values);
}

// The same, where the write is not a plain store to shared memory.
template <typename Clear> static __device__ void pad(unsigned *out, unsigned count, Clear clear)
{
    __shared__ unsigned values[65];
    values[threadIdx.x] = 100;
    values[64] = 0;
    __syncthreads();
    if (threadIdx.x < count) {
        values[threadIdx.x] = 1;
    } else {
        clear(values);
        return;
    }
    __syncthreads();
    out[threadIdx.x] = sum_of(values);
}

__global__ void padding_set(unsigned *out, unsigned count, unsigned size)
{
    pad(out, count, [=](unsigned *values) { memset(values + threadIdx.x, 0, size); });
}

__global__ void padding_moved(unsigned *out, unsigned count, unsigned size)
{
    pad(out, count, [=](unsigned *values) { __builtin_memmove(values + threadIdx.x, values + 64, size); });
}

__global__ void padding_exponent(unsigned *out, unsigned count, float half)
{
    pad(out, count, [=](unsigned *values) { frexpf(half, (int *)values + threadIdx.x); });
}

__global__ void padding_anywhere(unsigned *out, unsigned count, unsigned shared_count)
{
    pad(out, count, [=](unsigned *values) { (threadIdx.x < shared_count ? values : out)[threadIdx.x] = 0; });
}

__global__ void fewer_each_turn(unsigned *out, unsigned turns)
{
    __shared__ unsigned values[64];
    for (unsigned turn = 0; turn < turns; turn++) {
        if (threadIdx.x < 64 - 8 * turn) {
            values[threadIdx.x] = 1;
        } else {
            values[threadIdx.x] = 0;
            return;
        }
        __syncthreads();
        out[threadIdx.x] += sum_of(values);
        __syncthreads();
    }
}

// Any of the threads may find the flag set.
__global__ void until_found(unsigned *out, volatile unsigned *found)
{
    if (*found)
        return;
    if (threadIdx.x == 20)
        *found = 1;
    out[threadIdx.x] = 0;
    __syncthreads();
    out[threadIdx.x] = 1;
}

struct Flags {
    unsigned flag[4];
};

// Each thread changes its own copy of the argument.
__global__ void own_copy(unsigned *out, Flags flags, unsigned which)
{
    __shared__ unsigned values[64];
    values[threadIdx.x] = 0;
    flags.flag[threadIdx.x % 4] = 0;
    __syncthreads();
    if (!flags.flag[which])
        return;
    values[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = sum_of(values);
}
