// The default bundle has warps both as subgroups and emulated, and each device gets the form that is right for it.
//! run row_sums --global 192 --local 96  float[6]:-1  float[500]:step(0,1)  5  100
//! expect out 4950, 14950, 24950, 34950, 44950, -1
//! run prefix_sums --global 64 --local 64  ulong[64]
//! expect out[0] 0x100000001, 0x200000002, 0x300000003
//! expect out[30] 0x1f0000001f, 0x2000000020, 0x100000001, 0x200000002
//! run compact --global 64 --local 64  int[64]:-1
//! expect out[0] 0, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, -1
//! expect out[32] 33, 36, 39, 42, 45, 48, 51, 54, 57, 60, 63, -1
//! case default
//! bundle
//! modes default
//! selects intel 0
//! case native-on-vulkan
//! bundle vulkan1.1,warps=native vulkan1.1 opencl3.0
//! modes default
//! selects lavapipe 1
//! selects lavapipe22 1
__global__ void row_sums(float *out, const float *in, int rows, int columns)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize, lane = threadIdx.x % warpSize;
    if (row >= rows)
        return;
    float sum = 0;
    for (int column = lane; column < columns; column += warpSize)
        sum += in[row * columns + column];
    for (int distance = warpSize / 2; distance; distance /= 2)
        sum += __shfl_down_sync(~0u, sum, distance);
    if (lane == 0)
        out[row] = sum;
}

__global__ void prefix_sums(unsigned long long *out)
{
    unsigned long long sum = 0x100000001;
    for (int distance = 1; distance < warpSize; distance *= 2) {
        unsigned long long before = __shfl_up_sync(~0u, sum, distance);
        if (threadIdx.x % warpSize >= distance)
            sum += before;
    }
    out[threadIdx.x] = sum;
}

__global__ void compact(int *out)
{
    unsigned lane = threadIdx.x % warpSize;
    if (threadIdx.x % 3 == 0)
        out[threadIdx.x - lane + __builtin_popcount(__activemask() & ((1u << lane) - 1))] = threadIdx.x;
}
