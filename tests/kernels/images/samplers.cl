// Every addressing and filter mode, from literal samplers and from arguments. The image is 1 2 4 8.
//! case modes
//! run literal  float[36]  image2d(4x1,r,float):1,2,4,8  float[]:-0.375,0.4375,1.0625
//! expect out 1,2,8, 0,2,0, 4,2,1, 2,2,8,  1,2.5,8, 0,2.5,2, 4,2.5,2.75, 2,2.5,8,  1,2,8, 0,2,0, 1,2.5,8, 0,2.5,2
//! run argument  float[3]  image2d(4x1,r,float):1,2,4,8  sampler(normalized,repeat,linear)  float[]:-0.375,0.4375,1.0625
//! expect out 4, 2.5, 2.75
//! run argument  float[3]  image2d(4x1,r,float):1,2,4,8  sampler(normalized,mirrored_repeat,nearest)
//!     float[]:-0.375,0.4375,1.0625
//! expect out 2, 2, 8
//! run argument  float[3]  image2d(4x1,r,float):1,2,4,8  sampler(clamp,linear)  float[]:-1.5,1.75,4.25
//! expect out 0, 2.5, 2
//! run argument  float[3]  image2d(4x1,r,float):1,2,4,8  sampler(clamp_to_edge,nearest)  float[]:-1.5,1.75,1000
//! expect out 1, 2, 8
//! case borders
//! run borders  float4[2]  int4[2]  image2d(1x1,r,float):5  image2d(1x1,rgba,float):5  image2d(1x1,r,signed_int8):-5
//! expect floats 0,0,0,1, 0,0,0,0
//! expect integers -5,0,0,1, 0,0,0,1

#define READ(mode, scale)                                                                   \
    {                                                                                       \
        const sampler_t sampler = mode;                                                     \
        for (int i = 0; i < 3; i++)                                                         \
            *out++ = read_imagef(image, sampler, (float2)(scale * places[i], 0.5f)).x;      \
    }
#define EACH_ADDRESSING(mode)                 \
    READ(mode | CLK_ADDRESS_CLAMP_TO_EDGE, 1) \
    READ(mode | CLK_ADDRESS_CLAMP, 1)         \
    READ(mode | CLK_ADDRESS_REPEAT, 1)        \
    READ(mode | CLK_ADDRESS_MIRRORED_REPEAT, 1)

kernel void literal(global float *out, read_only image2d_t image, global const float *places)
{
    EACH_ADDRESSING(CLK_NORMALIZED_COORDS_TRUE | CLK_FILTER_NEAREST)
    EACH_ADDRESSING(CLK_NORMALIZED_COORDS_TRUE | CLK_FILTER_LINEAR)
    READ(CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, 4)
    READ(CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST, 4)
    READ(CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR, 4)
    READ(CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR, 4)
}

kernel void argument(global float *out, read_only image2d_t image, sampler_t sampler, global const float *places)
{
    for (int i = 0; i < 3; i++)
        out[i] = read_imagef(image, sampler, (float2)(places[i], 0.5f)).x;
}

constant sampler_t bordered = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void borders(global float4 *floats, global int4 *integers, read_only image2d_t red, read_only image2d_t rgba,
                    read_only image2d_t whole)
{
    floats[0] = read_imagef(red, bordered, (int2)(0, 1));
    floats[1] = read_imagef(rgba, bordered, (int2)(-1, 0));
    integers[0] = read_imagei(whole, bordered, (int2)(0, 0));
    integers[1] = read_imagei(whole, bordered, (float2)(1, 0));
}
