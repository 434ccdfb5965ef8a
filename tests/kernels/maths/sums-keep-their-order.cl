// A product and its sum may be fused, but nothing may move from one such expression to the next.
//! case values
//! targets opencl vulkan vulkan1.1+all
//! run k  float[4]  1.3  3  16777216  1
//! expect out 1, 4, 4, 0
//! case demanded
//! tools 2024
//! targets vulkan1.3+all+shaderFloatControls2
//! has FPFastMathMode None
#define ROUNDER 0x1.8p23f

kernel void k(global float *out, float x, float y, float large, float one)
{
    float rounded = x * 1.0f + ROUNDER;
    out[0] = rounded * 1.0f - ROUNDER;
    rounded = x * y + ROUNDER;
    out[1] = rounded * 1.0f - ROUNDER;
    out[2] = mad(mad(x, y, ROUNDER), 1.0f, -ROUNDER);
    float sum = one * one + large;
    out[3] = -1.0f * large + sum;
}
