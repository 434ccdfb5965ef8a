// Images, samplers and formats that are chosen at run time, which a translation to OpenCL C must name where it uses them.
//! targets opencl
//! run chosen --global 4  float[4]  image2d(2x1,rgba,float):1,0,0,0,2,0,0,0  image2d(2x1,rgba,float):10,0,0,0,20,0,0,0
//!     sampler(clamp,nearest)
//! expect out 1, 10, 3, 30
//! prints even
//! prints even
//! prints odd 1
//! prints odd 3
constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST | CLK_NORMALIZED_COORDS_FALSE;

kernel void chosen(global float *out, image2d_t low, image2d_t high, sampler_t border)
{
    int id = get_global_id(0);
    float beyond;
    if (id & 2)
        beyond = read_imagef(id & 1 ? high : low, edge, (int2)(5, 0)).x;
    else
        beyond = read_imagef(id & 1 ? high : low, border, (int2)(5, 0)).x;
    out[id] = beyond + read_imagef(id & 1 ? high : low, edge, (int2)(0, 0)).x;
    printf(id & 1 ? "odd %d\n" : "even\n", id);
}
