// Intel's runtime has cl_khr_fp16 and PoCL does not. Each gets its own variant, and computes what it does from source.
//! run third --global 2  float[2]  float[]:1,2
//! expect out source
//! case named
//! bundle opencl3.0+cl_khr_fp16 opencl3.0
//! selects intel 0
//! selects pocl 1
//! case reversed
//! bundle opencl3.0 opencl3.0+cl_khr_fp16
//! selects intel 1
//! selects pocl 0
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef half real;
#else
typedef float real;
#endif

kernel void third(global float *out, global const float *in)
{
    out[get_global_id(0)] = (real)(in[get_global_id(0)] * 0.333333343f);
}
