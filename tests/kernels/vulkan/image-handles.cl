// Images and samplers that are chosen at run time, images that are both read and written, and half and depth texels.
//! options -cl-std=CL3.0
//! targets vulkan
//! case chosen
//! run chosen --global 4  float[4]  image2d(2x1,r,float):1,2  image2d(3x1,r,float):10,20,30  sampler(clamp,nearest)
//!     image2d(4x1,r,signed_int32)  image2d(4x1,r,signed_int32)
//! expect out 202, 330, 200, 330
//! expect even -1, 0, -1, 0
//! expect odd 0, -1, 0, -1
//! case both-ways
//! run both_ways --global 2  image2d(2x1,r,unsigned_int32):3,4
//! expect image 70, 50
//! case half
//! targets vulkan-all
//! options -DHALF
//! run halves  image2d(1x1,rgba,half_float):1,2,3,0.5  image2d(1x1,rgba,float)
//! expect out 2, 4, 6, 1
//! case depth
//! options -DDEPTH
//! has OpImageFetch
//! has OpImageWrite
//! case several-kinds
//! options -DKINDS
//! has OpTypeImage %float
//! has OpTypeImage %uint
//! has OpTypeImage %int

constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float look(read_only image2d_t image, sampler_t sampler)
{
    return 100 * get_image_width(image) + read_imagef(image, sampler, (int2)(2, 0)).x;
}

float look_with(read_only image2d_t image, sampler_t given, int use_given)
{
    if (use_given)
        return look(image, given);
    return look(image, edge);
}

kernel void chosen(global float *out, image2d_t narrow, image2d_t wide, sampler_t sampler, write_only image2d_t even,
                   write_only image2d_t odd)
{
    int id = get_global_id(0);
    out[id] = look_with(id & 1 ? wide : narrow, sampler, id & 2);
    write_imagei(id & 1 ? odd : even, (int2)(id, 0), (int4)(-1));
}

kernel __attribute__((reqd_work_group_size(2, 1, 1))) void both_ways(read_write image2d_t image)
{
    int2 own = (int2)(get_global_id(0), 0), other = (int2)(1 - own.x, 0);
    write_imageui(image, own, 2 * read_imageui(image, own) - 1);
    barrier(CLK_IMAGE_MEM_FENCE);
    uint4 seen = read_imageui(image, other);
    barrier(CLK_IMAGE_MEM_FENCE);
    write_imageui(image, own, 10 * seen);
}

#ifdef HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void halves(image2d_t in, write_only image2d_t out)
{
    write_imageh(out, (int2)(0), read_imageh(in, edge, (float2)(0)) * (half)2);
}
#endif

#ifdef DEPTH
kernel void depths(image2d_depth_t in, image2d_array_depth_t layers, write_only image2d_depth_t out)
{
    write_imagef(out, (int2)(0), read_imagef(in, edge, (float2)(0)) + read_imagef(layers, (int4)(0)));
}
#endif

#ifdef KINDS
kernel void any_kind(global float *out, image2d_t image)
{
    int type = get_image_channel_data_type(image);
    if (type == CLK_SIGNED_INT32)
        *out = read_imagei(image, (int2)(0)).x;
    else if (type == CLK_UNSIGNED_INT32)
        *out = read_imageui(image, (int2)(0)).x;
    else
        *out = read_imagef(image, (int2)(0)).x;
}
#endif
