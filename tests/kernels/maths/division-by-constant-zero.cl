// A quotient with a constant zero in it still depends on the other operand.
//! targets opencl vulkan-all
//! options -w
//! run divide float[8] double[2] -1.5 0
//! expect out -inf, nan, -0.0, nan, inf, 0, -0.75, -inf
//! expect wide -inf, nan
kernel void divide(global float *out, global double *wide, float x, float zero)
{
    out[0] = x / 0.0f;
    out[1] = 0.0f / zero;
    out[2] = 0.0f / x;
    out[3] = zero / 0.0f;
    out[4] = x / -0.0f;
    out[5] = -0.0f / x;
    vstore2((float2)x / (float2)(2, 0), 3, out);
    wide[0] = x / 0.0;
    wide[1] = 0.0 / zero;
}
