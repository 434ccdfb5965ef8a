// Atomics on global and shared memory, fences, and the barriers that count.
//! run integers --global 128 --local 64  int[]:0,0,0,0,-1,0,0,-1  uint[]:0,0,0
//! expect s 8128, -128, -27, 100, 0, -1, 0, 7
//! expect u 8, 2, 256
//! run floats --global 128 --local 64  float[1]
//! expect total 64
//! run counts --global 96 --local 48  int[4]
//! expect out 16, 1, 0, 1
//! run last_block --global 256 --local 64  int[4] uint[1] int[1]
//! expect total 10
__global__ void integers(int *s, unsigned *u)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(s, id);
    atomicSub(s + 1, 1);
    atomicMin(s + 2, id - 27);
    atomicMax(s + 3, id - 27);
    atomicAnd(s + 4, ~(1 << id % 32));
    atomicOr(s + 5, 1 << id % 32);
    atomicXor(s + 6, id);
    atomicExch(s + 7, 7);
    atomicInc(u, 9);
    atomicDec(u + 1, 9);
    for (unsigned seen = 0, old = 1; seen != old;)
        old = seen, seen = atomicCAS(u + 2, old, old + 2);
}

__global__ void floats(float *total)
{
    __shared__ float sum;
    if (threadIdx.x == 0)
        sum = 0;
    __syncthreads();
    atomicAdd_block(&sum, 0.5);
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(total, sum);
}

__global__ void counts(int *out)
{
    int count = __syncthreads_count(threadIdx.x % 3 == 0), some = __syncthreads_or(threadIdx.x == 47);
    int not_all = __syncthreads_and(threadIdx.x), all = __syncthreads_and(2);
    if (blockIdx.x == 1 && threadIdx.x == 5)
        out[0] = count, out[1] = some, out[2] = not_all, out[3] = all;
}

__global__ void last_block(volatile int *parts, unsigned *done, int *total)
{
    if (threadIdx.x)
        return;
    parts[blockIdx.x] = blockIdx.x + 1;
    __threadfence();
    if (atomicInc(done, gridDim.x) == gridDim.x - 1)
        *total = parts[0] + parts[1] + parts[2] + parts[3];
}
