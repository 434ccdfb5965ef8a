// Images of each shape: reads with unnormalised coordinates, layers, writes and the queries.
//! options -cl-std=CL3.0
//! run read  float[11]  image1d(4,r,float):step(0,1)  image1d_buffer(4,r,float):step(10,1)
//!     image1d_array(2x3,r,float):step(20,1)  image2d_array(2x2x3,r,float):step(30,1)  image3d(2x2x2,r,float):step(50,1)
//! expect out 2, 1.25, 13, 23, 24.5, 37, 33.5, 41, 55, 53.5, 57
//! run write --global 2,2,2  image1d(2,r,unsigned_int16)  image1d_buffer(2,r,signed_int32)  image1d_array(2x2,r,signed_int8)
//!     image2d_array(2x2x2,r,float)  image3d(2x2x2,rgba,unorm_int8)
//! expect line 60000, 60001
//! expect buffer -7, -6
//! expect lines -1, -2, -3, -4
//! expect planes step(0.5,1)
//! expect volume[24] 255,0,51,0, 255,0,51,255
//! run query  int[17]  image1d(5,r,float)  image1d_buffer(6,r,float)  image1d_array(7x2,r,float)
//!     image2d_array(3x4x5,rgba,unorm_int8)  image3d(2x3x4,r,half_float)
//! expect out 5, 6, 7, 2, 3, 4, 5, 2, 3, 4, 0, 4, 4, 0x10b5, 0x10d2, 0x10b0, 0x10dd

constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void read(global float *out, image1d_t line, image1d_buffer_t buffer, image1d_array_t lines,
                 image2d_array_t planes, image3d_t volume)
{
    *out++ = read_imagef(line, 2).x;
    *out++ = read_imagef(line, linear, 1.75f).x;
    *out++ = read_imagef(buffer, 3).x;
    *out++ = read_imagef(lines, (int2)(1, 1)).x;
    *out++ = read_imagef(lines, linear, (float2)(1, 1.6f)).x;
    *out++ = read_imagef(planes, nearest, (int4)(5, 1, 1, 0)).x;
    *out++ = read_imagef(planes, linear, (float4)(1, 1, 0.75f, 0)).x - 2;
    *out++ = read_imagef(planes, nearest, (float4)(1, 1, 9, 0)).x;
    *out++ = read_imagef(volume, (int4)(1, 0, 1, 0)).x;
    *out++ = read_imagef(volume, linear, (float4)(1, 1, 1, 0)).x;
    *out++ = read_imagef(volume, nearest, (float4)(7, 1.5f, 1.5f, 0)).x;
}

kernel void write(write_only image1d_t line, write_only image1d_buffer_t buffer, write_only image1d_array_t lines,
                  write_only image2d_array_t planes, write_only image3d_t volume)
{
    int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
    if (at.y + at.z == 0) {
        write_imageui(line, at.x, (uint4)(60000 + at.x));
        write_imagei(buffer, at.x, (int4)(at.x - 7));
    }
    if (at.z == 0)
        write_imagei(lines, at.xy, (int4)(-1 - at.x - 2 * at.y));
    write_imagef(planes, at, (float4)(0.5f + get_global_linear_id()));
    write_imagef(volume, at, (float4)(1, 0, 0.2f, at.x));
}

kernel void query(global int *out, image1d_t line, image1d_buffer_t buffer, write_only image1d_array_t lines,
                  image2d_array_t planes, image3d_t volume)
{
    *out++ = get_image_width(line);
    *out++ = get_image_width(buffer);
    *out++ = get_image_width(lines);
    *out++ = get_image_array_size(lines);
    vstore2(get_image_dim(planes), 0, out);
    out[2] = get_image_array_size(planes);
    vstore4(get_image_dim(volume), 0, out + 3);
    out += 7;
    *out++ = get_image_height(planes);
    *out++ = get_image_depth(volume);
    *out++ = get_image_channel_order(planes);
    *out++ = get_image_channel_data_type(planes);
    *out++ = get_image_channel_order(volume);
    *out++ = get_image_channel_data_type(volume);
}
