// A tiled matrix product and a reduction in local memory, in one bundle for kiln's default targets.
//! bundle
//! run multiply --global 4,12 --local 4,4  float[48]  float[96]:step(-20,1)  float[32]:step(30,-2)  8
//! expect product -600, -336, -72, 192, -472, -336, -200, -64, -344, -336, -328, -320, -216, -336, -456, -576,
//!   -88, -336, -584, -832, 40, -336, -712, -1088, 168, -336, -840, -1344, 296, -336, -968, -1600,
//!   424, -336, -1096, -1856, 552, -336, -1224, -2112, 680, -336, -1352, -2368, 808, -336, -1480, -2624
//! run sum --global 256 --local 64  uint[4]  uint[1000]:step(12345,2654435761)  1000  local:256
//! expect sums 171114624, 3902750848, 3339419776, 1087600276
#define TILE 4

kernel void multiply(global float *product, global const float *left, global const float *right, uint depth)
{
    local float left_tile[TILE][TILE], right_tile[TILE][TILE];
    size_t column = get_global_id(0), row = get_global_id(1), width = get_global_size(0);
    size_t x = get_local_id(0), y = get_local_id(1);
    float total = 0;
    for (uint start = 0; start < depth; start += TILE) {
        left_tile[y][x] = left[row * depth + start + x];
        right_tile[y][x] = right[(start + y) * width + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++)
            total += left_tile[y][k] * right_tile[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    product[row * width + column] = total;
}

kernel void sum(global uint *sums, global const uint *values, uint count, local uint *partial)
{
    size_t id = get_local_id(0);
    uint total = 0;
    for (size_t i = get_global_id(0); i < count; i += get_global_size(0))
        total += values[i];
    partial[id] = total;
    for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < stride)
            partial[id] += partial[id + stride];
    }
    if (id == 0)
        sums[get_group_id(0)] = partial[0];
}
