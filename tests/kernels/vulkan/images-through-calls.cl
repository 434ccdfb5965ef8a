// Past the budget for inlining, images and samplers are passed as words.
// To validate the filler would take minutes. The validation layers check the kernel that is run.
//! options --no-validate
//! targets vulkan1.1
//! modes default
//! case deep
//! options -DTOP=f26
//! has OpFunctionCall
// The filler uses up the budget before the kernel that is run gets any.
//! case run
//! options -DTOP=f14
//! run passed  float[2]  image2d(2x1,r,float):1,2  image2d(2x1,r,float):30,40  sampler(clamp_to_edge,nearest)
//! expect out 42, 100
//! has OpFunctionCall %float .* %uint_21\b

#define PARAMETERS read_only image2d_t a, read_only image2d_t b, sampler_t s, int x
#define LEVEL(n, m) float f##n(PARAMETERS) { return f##m(a, b, s, x) * f##m(b, a, s, x + 1); }
constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

float f0(PARAMETERS)
{
    return read_imagef(a, s, (int2)x).x - read_imagef(b, s, (int2)x).y;
}
LEVEL(1, 0) LEVEL(2, 1) LEVEL(3, 2) LEVEL(4, 3) LEVEL(5, 4) LEVEL(6, 5) LEVEL(7, 6) LEVEL(8, 7) LEVEL(9, 8) LEVEL(10, 9)
LEVEL(11, 10) LEVEL(12, 11) LEVEL(13, 12) LEVEL(14, 13) LEVEL(15, 14) LEVEL(16, 15) LEVEL(17, 16) LEVEL(18, 17)
LEVEL(19, 18) LEVEL(20, 19) LEVEL(21, 20) LEVEL(22, 21) LEVEL(23, 22) LEVEL(24, 23) LEVEL(25, 24) LEVEL(26, 25)

kernel void filler(global float *out, PARAMETERS)
{
#define TWICE(n) out[n] = f##n(a, b, s, x) + f##n(b, a, s, x);
    out[20] = TOP(a, b, s, x);
    TWICE(12) TWICE(11) TWICE(10) TWICE(9) TWICE(8) TWICE(7) TWICE(6) TWICE(5) TWICE(4) TWICE(3) TWICE(2) TWICE(1)
}

#define READ(x) read_imagef(a, s, (int2)(x, 0)).s0
#define READ4(x) READ(x) + READ(x + 1) + READ(x + 2) + READ(x + 3)
#define READ16(x) READ4(x) + READ4(x + 4) + READ4(x + 8) + READ4(x + 12)

__attribute__((noinline)) float sum(PARAMETERS)
{
    return READ16(x) + get_image_width(b) * 5 + read_imagef(b, s, (int2)0).s0 * 20 * (x < 0);
}

kernel void passed(global float *out, read_only image2d_t a, read_only image2d_t b, sampler_t s)
{
    out[0] = sum(a, b, s, 21);
    out[1] = sum(b, a, border, -1);
}
