// The fast functions are within a few ULP, as CUDA promises. The expected values are from the host's maths library.
//! run exponentials --global 4 --local 4  float[16]  float[]:-0.71875,-0.15625,0.34375,0.65625
//! expect out 0.487361077, 0.855345327, 1.41022603, 1.92755045,
//!   0.191095297, 0.697830585, 2.20673407, 4.53158364,
//!   -0.56097561, -0.0847457627, 0.146666667, 0.247058824,
//!   0.836831751, 0.908832936, 1.34016109, 1.89856949 ulp=8
//! run others --global 4 --local 4  float[16]  float[]:-0.71875,-0.15625,0.34375,0.65625
//! expect out -0.833461482, -0.451771471, 0.857941843, 0.921855942,
//!   -0.552577558, 0.892133699, 0.513746819, -0.387532736,
//!   -0.874858761, -0.157534107, 0.357961739, 0.770113551,
//!   -0.632522559, 0.0896121587, 0.46608973, 0.645137961 abs=4e-7
__global__ void exponentials(float *out, const float *in)
{
    float x = in[threadIdx.x];
    out[threadIdx.x] = __expf(x);
    out[threadIdx.x + 4] = __exp10f(x);
    out[threadIdx.x + 8] = __fdividef(x, x + 2);
    out[threadIdx.x + 12] = __powf(x + 2, x);
}

__global__ void others(float *out, const float *in)
{
    float x = in[threadIdx.x];
    out[threadIdx.x] = __sinf(3 * x);
    out[threadIdx.x + 4] = __cosf(3 * x);
    out[threadIdx.x + 8] = __tanf(x);
    out[threadIdx.x + 12] = __logf(x + 1.25f);
}
