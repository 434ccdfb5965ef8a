// The program's own functions may have the names of the library's, or of the builtins that the library calls.
//! targets vulkan1.1
//! options -g
//! run names  float[4]  4  7
//! expect out 104, 204, 3, 8.062258 ulp=4
__attribute__((noinline)) float fmod_f32(float x)
{
    return x + 100;
}

__attribute__((noinline, overloadable)) float rsqrt(float x)
{
    return x + 200;
}

kernel void names(global float *out, float x, float y)
{
    out[0] = fmod_f32(x);
    out[1] = rsqrt(x);
    out[2] = fmod(y, x);
    out[3] = hypot(x, y);
}
