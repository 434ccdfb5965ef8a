// fma rounds once, whether the device fuses or not, and whether or not its compiler knows the operands.
//! targets vulkan-all
//! run single  float[4]  0x1.001p0  0x1p-100
//! expect out 0x1.002002p0, 0x1p-24, 0x1.002002p0, 0x1p-24
//! run twice  double[2]  0x1.0000004p0  0x1.0000002p0  0x1p-1074
//! expect out 0x1.0000006000001p0, 0x1p-53
//! has NonSemantic.KilnInterface

kernel void single(global float *out, float x, float tiny)
{
    out[0] = fma(x, x, tiny);
    out[1] = fma(x, x, -(x * x));
    out[2] = fma(0x1.001p0f, 0x1.001p0f, 0x1p-100f);
    out[3] = fma(0x1.001p0f, 0x1.001p0f, -0x1.002p0f);
}

kernel void twice(global double *out, double x, double y, double denormal)
{
    out[0] = fma(x, y, denormal);
    out[1] = fma(x, y, -(x * y));
}
