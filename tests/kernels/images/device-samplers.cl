// Which reads go through the device's samplers on Vulkan, and that they give what the shader's own form gives.
//! targets vulkan vulkan1.1,samplers=shader
//! case nearest
//! run nearest  float[16]  image2d(4x1,r,float):1,2,4,8  sampler(clamp,nearest)  float[]:0x1.fffffep-1,1,-0x1p-30,0x1.fffffep1
//! expect out 1,1,1,1, 2,2,2,2, 1,0,0,0, 8,8,8,8
//! case far
//! run far  float[6]  image2d(4x1,r,float):1,2,4,8  int[]:-2147483648,1000000000,2147483647
//! expect out 1,0, 8,0, 8,0
//! run far_floats  float4[3]  image2d(2x1,rgba,unorm_int8):0,0,0,0,255,0,0,0  float[]:-1e30,1e7,1e30
//! expect out 0,0,0,0, 1,1,1,1, 1,1,1,1
//! case integer-coordinates
//! run whole  float[3]  image2d(4x1,r,float):1,2,4,8  sampler(clamp_to_edge,nearest)  2
//! expect out 4, 4, 4
//! run whole  float[3]  image2d(4x1,r,float):1,2,4,8  sampler(normalized,clamp_to_edge,linear)  2
//! expect out 4, 4, 4
//! case borders
//! run borders  float4[2]  image2d(1x1,r,unorm_int8):255
//! expect out 0,0,0,1, 0.5,0,0,1 abs=0.004
//! run borders  float4[2]  image2d(1x1,rg,half_float):2,4
//! expect out 0,0,0,1, 1,2,0,1
//! run borders  float4[2]  image2d(1x1,bgra,unorm_int8):255
//! expect out 0,0,0,0, 0.5,0.5,0.5,0.5 abs=0.004
//! case layers
//! run layers  float[7]  image1d(2,r,float):1,2  image2d_array(1x1x4,r,float):10,11,12,13  image3d(2x2x2,r,float):step(0,1)
//!     sampler(clamp_to_edge,nearest)  0.5
//! expect out 1.5, 10, 12, 13, 3.5, 4, 1
//! has NonSemantic.ClspvReflection.6
//! case other-descriptors
//! options -cl-std=CL2.0 -DOTHERS
//! run others  float[1]  image2d(1x1,r,float):3
//! expect out 8
//! prints 3
//! case by-the-device
//! targets vulkan1.1
//! options -DPLAIN
//! has LiteralSampler
//! has OpImageSampleExplicitLod
//! lacks OpImageQuerySize
//! case by-the-shader
//! targets vulkan1.1,samplers=shader
//! lacks OpTypeSampler|OpExtInst %void %\d+ [456] |DescriptorSet 1

constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

#if defined PLAIN
kernel void plain(global float4 *out, image2d_t image, int2 at)
{
    *out = read_imagef(image, edge, at) + read_imagef(image, border, at + 1) + read_imagef(image, at + 2);
}
#elif defined OTHERS
global float offset = 5;

kernel void others(global float *out, image2d_t image)
{
    float texel = read_imagef(image, edge, (int2)(7)).x;
    printf("%d\n", (int)texel);
    *out = offset += texel;
}
#else
// A device may round these coordinates to the next texel.
kernel void nearest(global float4 *out, image2d_t image, sampler_t given, global const float *places)
{
    for (int i = 0; i < 4; i++) {
        float2 at = (float2)(places[i], 0);
        out[i] = (float4)(read_imagef(image, edge, at).x, read_imagef(image, border, at).x, read_imagef(image, given, at).x,
                          read_imagef(image, given, convert_int2_rtn(at)).x);
    }
}

kernel void far(global float2 *out, image2d_t image, global const int *places)
{
    for (int i = 0; i < 3; i++)
        out[i] = (float2)(read_imagef(image, edge, (int2)(places[i], 0)).x, read_imagef(image, border, (int2)(places[i], 0)).x);
}

kernel void far_floats(global float4 *out, image2d_t image, global const float *places)
{
    const sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
    const sampler_t scaled = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    const sampler_t both = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
    for (int i = 0; i < 3; i++) {
        float2 at = (float2)(places[i], 0.5f);
        out[i] = (float4)(read_imagef(image, edge, at).x, read_imagef(image, linear, at).x,
                          read_imagef(image, scaled, at).x, read_imagef(image, both, at).x);
    }
}

// OpenCL leaves these undefined but for a nearest, unnormalised sampler. Programs expect the texel.
kernel void whole(global float *out, image2d_t image, sampler_t given, int x)
{
    const sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
    const sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
    out[0] = read_imagef(image, linear, (int2)(x, 0)).x;
    out[1] = read_imagef(image, repeat, (int2)(x, 0)).x;
    out[2] = read_imagef(image, given, (int2)(x, 0)).x;
}

kernel void borders(global float4 *out, image2d_t image)
{
    const sampler_t linear = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
    out[0] = read_imagef(image, border, (int2)(1, 0));
    out[1] = read_imagef(image, linear, (float2)(1, 0.5f));
}

// A layer is rounded to even. Since the argument meets a 3D image, it serves no read.
kernel void layers(global float *out, image1d_t line, image2d_array_t planes, image3d_t volume, sampler_t given, float middle)
{
    const sampler_t linear = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
    out[0] = read_imagef(line, linear, middle).x;
    for (int i = 0; i < 3; i++)
        out[1 + i] = read_imagef(planes, linear, (float4)(middle, middle, middle + 2 * i, 0)).x;
    out[4] = read_imagef(volume, linear, (float4)(middle)).x;
    out[5] = read_imagef(volume, given, (float4)(middle, middle, 1, 0)).x;
    out[6] = read_imagef(line, given, middle).x;
}
#endif
