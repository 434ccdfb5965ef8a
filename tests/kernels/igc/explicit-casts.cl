// IGC has OpGenericCastToPtrExplicit only for pointers to bytes.
//! targets opencl
//! options -cl-std=CL2.0
//! run spaces --global 3 --local 3  int[3]  float[]:10
//! expect out 10, 21, 32
kernel void spaces(global int *out, global float *in)
{
    local float shared[3];
    size_t id = get_local_id(0);
    float own = 30;
    shared[id] = 20;
    float *p = id == 0 ? (float *)in : id == 1 ? (float *)&shared[id] : &own;
    out[id] = id == 0 ? *to_global(p) : id == 1 ? *to_local(p) + 1 : *to_private(p) + 2;
}
