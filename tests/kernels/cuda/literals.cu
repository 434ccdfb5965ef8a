// An unsuffixed literal is a double, but a float on a device without doubles.
//! case doubles
//! bundle
//! run nudge float[]:1
//! expect x 0x1p-30
//! case floats
//! targets vulkan1.1
//! modes default
//! run nudge float[]:1
//! expect x 0
__global__ void nudge(float *x)
{
    *x = (*x + 0x1p-30) - *x;
}
