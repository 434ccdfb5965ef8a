// A matrix product in tiles of local memory.
//! run matrix --global 256,256 --local 16,16  float[65536]  float[65536]:random(1,0,1)  float[65536]:random(2,0,1)
//!     int:256
//! expect 0 source abs=1e-3
#define TILE 16

kernel void matrix(global float *out, global const float *a, global const float *b, int n)
{
    local float tile_a[TILE][TILE], tile_b[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        tile_a[y][x] = a[row * n + start + x];
        tile_b[y][x] = b[(start + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++)
            sum += tile_a[y][k] * tile_b[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row * n + column] = sum;
}
