// A driver may fuse a product with the sum in its own expression, but may not reorder or drop anything.
//! case sums
//! run sums  float[5]  0.25  1e-10
//! expect out 0, 0, 0x1p-24, 0.0625, 0.5625
// Only with SignedZeroInfNanPreserve, which bare Vulkan 1.1 cannot ask for.
//! case times-zero
//! targets opencl vulkan-all
//! run times_zero  float[2]  inf  -1
//! expect out nan, -0.0

kernel void sums(global float *out, float quarter, float tiny)
{
    out[0] = (quarter * 2 + 0x1p24f) * 2 - 0x1p25f;
    out[1] = (tiny + 1) - 1;
    float factor = 1 + quarter * 0x1p-10f;
    out[2] = fma(factor, factor, -1 - 0x1p-11f);
    out[3] = pow(-quarter, 2);
    out[4] = pown(quarter - 1, 2);
}

kernel void times_zero(global float *out, float infinity, float negative)
{
    out[0] = infinity * 0 + negative;
    out[1] = negative * 0;
}
