// A constant sampler is used on both sides of a barrier, in a cycle with two entries.
//! targets opencl
//! run sum --global 2 --local 2 uint[2] image2d(2x1,r,unsigned_int32):5,7 3 1
//! expect out 20, 28
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void sum(global uint *out, read_only image2d_t image, uint turns, uint skips)
{
    int2 at = (int2)(get_global_id(0), 0);
    uint total = 0, turn = 0;
    if (skips)
        goto test;
    do {
        total += read_imageui(image, nearest, at).x;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (turns > 1)
            total += read_imageui(image, nearest, at).x;
    test:;
    } while (++turn < turns);
    out[at.x] = total;
}
