// min, max and clamp as reductions, which a driver's vectoriser treats apart from their other uses.
//! options -cl-std=CL3.0
//! case float
//! options -DT=float
//! run scalars --global 2 float[]:1,4,3,-2,-7,-5 float[8] 3
//! expect out 4, 1, 2, 4, -2, -7, -2, -2
//! run vectors --global 2 float[96]:step(0,1) float[12] 3
//! expect out 33, 2, 35, 39, 15, 47, 81, 50, 83, 87, 63, 95
//! case double
//! options -DT=double
//! targets opencl vulkan-all
//! run scalars --global 2 double[]:1,4,3,-2,-7,-5 double[8] 3
//! expect out 4, 1, 2, 4, -2, -7, -2, -2
//! run vectors --global 2 double[96]:step(0,1) double[12] 3
//! expect out 33, 2, 35, 39, 15, 47, 81, 50, 83, 87, 63, 95
//! case half
//! options -DT=half
//! targets opencl vulkan-all
//! unfit pocl
//! run scalars --global 2 half[]:1,4,3,-2,-7,-5 half[8] 3
//! expect out 4, 1, 2, 4, -2, -7, -2, -2
//! run vectors --global 2 half[96]:step(0,1) half[12] 3
//! expect out 33, 2, 35, 39, 15, 47, 81, 50, 83, 87, 63, 95
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#define JOIN(a, b) a##b
#define VECTOR(type, lanes) JOIN(type, lanes)
#define REDUCE(type, start, step, result)             \
    {                                                 \
        type m = start;                               \
        for (int k = 0; k < n; k++)                   \
            m = step;                                 \
        *out++ = result;                              \
    }

kernel void scalars(global const T *v, global T *out, int n)
{
    v += get_global_id(0) * n;
    out += get_global_id(0) * 4;
    REDUCE(T, -1000, max(v[k], m), m)
    REDUCE(T, 1000, min(m, v[k]), m)
    REDUCE(T, -1000, clamp(m, min(v[k], (T)2), (T)2), m)
    REDUCE(T, -1000, fmax(v[k], m), m)
}

kernel void vectors(global const VECTOR(T, 16) * v, global T *out, int n)
{
    v += get_global_id(0) * n;
    out += get_global_id(0) * 6;
    REDUCE(VECTOR(T, 2), -1000, max(v[k].s01, m), m.s1)
    REDUCE(VECTOR(T, 3), 1000, min(v[k].s012, m), m.s2)
    REDUCE(VECTOR(T, 4), -1000, max(m, v[k].s3), m.s0)
    REDUCE(VECTOR(T, 8), -1000, clamp(m, v[k].lo, (VECTOR(T, 8))1000), m.s7)
    REDUCE(VECTOR(T, 16), 1000, min(v[k], m), m.sf)
    REDUCE(VECTOR(T, 16), -1000, max(v[k], m), m.sf)
}
