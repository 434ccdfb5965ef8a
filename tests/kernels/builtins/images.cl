// Reads, writes and queries of each kind of image.
//! targets opencl
//! modes default
//! has Version: 1.0
//! run sample  float[16]  image2d(2x2,r,float):1,2,3,4  image3d(2x1x2,r,float):1,2,3,4  image1d(2,r,float):5,7
//!   image2d_array(1x1x2,r,float):8,9  image1d_array(2x2,r,float):1,2,3,4  sampler(normalized,repeat,nearest)
//! expect out 2.5,0,4,3, 2,4,6,7, 9,3,2,2, 2,2,2,0
//! run integers  int[6]  image2d(1x1,rgba,unsigned_int8):200,0,0,0  image2d(1x1,rgba,signed_int8):-56,0,0,0
//!   image2d(1x1,rgba,unsigned_int8)  image2d(1x1,rgba,signed_int8)
//! expect out 200,-56,200,-56,0x10da,0x10b5
//! expect wide 200,255,255,0
//! expect narrow -56,127,-128,0
constant sampler_t linear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void sample(global float *out, image2d_t plane, image3d_t volume, image1d_t line, image2d_array_t planes,
                   image1d_array_t lines, sampler_t repeat)
{
    out[0] = read_imagef(plane, linear, (float2)1).x;
    out[1] = read_imagef(plane, border, (int2)(2, 0)).x;
    out[2] = read_imagef(plane, repeat, (float2)1.75f).x;
    out[3] = read_imagef(plane, (int2)(0, 1)).x;
    out[4] = read_imagef(volume, border, (int4)(1, 0, 0, 0)).x;
    out[5] = read_imagef(volume, (int4)(1, 0, 1, 0)).x;
    out[6] = read_imagef(line, linear, 1.0f).x;
    out[7] = read_imagef(line, 1).x;
    out[8] = read_imagef(planes, (int4)(0, 0, 1, 0)).x;
    out[9] = read_imagef(lines, border, (int2)(0, 1)).x;
    out[10] = get_image_array_size(planes);
    out[11] = get_image_array_size(lines);
    out[12] = get_image_width(line) * get_image_height(volume);
    out[13] = get_image_depth(volume) * get_image_dim(planes).y;
    out[14] = get_image_dim(volume).z;
    out[15] = get_image_dim(volume).w;
}

kernel void integers(global int *out, image2d_t bytes, image2d_t chars, write_only image2d_t wide,
                     write_only image2d_t narrow)
{
    out[0] = read_imageui(bytes, (int2)0).x;
    out[1] = read_imagei(chars, (int2)0).x;
    out[2] = read_imageui(bytes, border, (int2)0).x;
    out[3] = read_imagei(chars, border, (int2)0).x;
    out[4] = get_image_channel_data_type(bytes);
    out[5] = get_image_channel_order(bytes);
    write_imageui(wide, (int2)0, (uint4)(200, 300, 0x80000000, 0));
    write_imagei(narrow, (int2)0, (int4)(-56, 300, -300, 0));
}
