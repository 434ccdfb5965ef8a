// A pointer that is kept in a volatile variable still leads to its object.
//! run k float[2] 1.5
//! expect out 1.5, 3
kernel void k(global float *out, float x)
{
    local float shared[2];
    global float *volatile to = out;
    local float *volatile through = shared;
    *to = x;
    *through = 2 * x;
    out[1] = shared[0];
}
