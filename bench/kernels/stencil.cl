// One step of heat diffusion on a grid.
//! run stencil --global 1024,1024 --local 64,4  float[1048576]  float[1048576]:random(1,0,1)  int:1024  int:1024
//! expect 0 source abs=1e-5
kernel void stencil(global float *out, global const float *in, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1), at = y * width + x;
    if (x == 0 || y == 0 || x == width - 1 || y == height - 1)
        out[at] = in[at];
    else
        out[at] = 0.6f * in[at] + 0.1f * (in[at - 1] + in[at + 1] + in[at - width] + in[at + width]);
}
