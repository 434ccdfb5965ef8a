// Draws the Mandelbrot set with smooth edges. The 32 lanes of a warp each take one sample of a pixel, and a warp
// reduction averages them.
constexpr int most_steps = 96;

__device__ float brightness(float2 c)
{
    float2 z = c;
    for (int step = 0; step < most_steps; step++) {
        if (z.x * z.x + z.y * z.y > 4)
            return sqrtf(float(step + 1) / most_steps);
        z = make_float2(z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y);
    }
    return 0;
}

__device__ float warp_sum(float value)
{
    for (int distance = warpSize / 2; distance; distance /= 2)
        value += __shfl_down_sync(~0u, value, distance);
    return value;
}

// `inside` counts the samples that belong to the set.
__global__ void draw(unsigned char *picture, unsigned *inside, int size, float2 corner, float extent)
{
    int x = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize, y = blockIdx.y, lane = threadIdx.x % warpSize;
    float across = x + (lane % 8 + 0.5f) / 8, down = y + (lane / 8 + 0.5f) / 4;
    float sample = brightness(make_float2(corner.x + across * extent / size, corner.y + down * extent / size));
    float sum = warp_sum(sample);
    unsigned dark = __ballot_sync(~0u, sample == 0);
    if (lane == 0) {
        picture[y * size + x] = 255 * sum / warpSize;
        atomicAdd(inside, __popc(dark));
    }
}
