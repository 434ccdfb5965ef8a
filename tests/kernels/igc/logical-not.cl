// A negation that flows into a phi, which aborts IGC as OpLogicalNot.
//! targets opencl
//! run both --global 3  int[3]  float[]:0,3,2,5
//! expect out 0, 1, 0
kernel void both(global int *out, global const float *in)
{
    size_t id = get_global_id(0);
    float x = in[id];
    out[id] = x > 1 && !(in[id + 1] > x);
}
