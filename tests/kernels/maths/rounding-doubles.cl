// Lavapipe's Trunc and RoundEven of doubles are wrong without AVX-512, which the runner's --width hides from it.
//! targets opencl vulkan1.1+all vulkan1.1+all-shaderInt64
//! run rounding --global 8  double[8] double[8] double[8] double[8] double[8] double[8] long[8]
//!   double[]:1.5,2.5,-0.5,0.49999999999999994,-17319826.125,-4000000000001.5,4503599627370497,-2251799813685249.5
//! expect truncated 1, 2, -0.0, 0, -17319826, -4000000000001, 4503599627370497, -2251799813685249
//! expect even 2, 2, -0.0, 0, -17319826, -4000000000002, 4503599627370497, -2251799813685250
//! expect below 1, 2, -1, 0, -17319827, -4000000000002, 4503599627370497, -2251799813685250
//! expect above 2, 3, -0.0, 1, -17319826, -4000000000001, 4503599627370497, -2251799813685249
//! expect away 2, 3, -1, 0, -17319826, -4000000000002, 4503599627370497, -2251799813685250
//! expect fraction 0.5, 0.5, -0.5, 0.49999999999999994, -0.125, -0.5, 0, -0.5
//! expect converted 2, 2, 0, 0, -17319826, -4000000000002, 4503599627370497, -2251799813685250
kernel void rounding(global double *truncated, global double *even, global double *below, global double *above,
                     global double *away, global double *fraction, global long *converted, global const double *in)
{
    size_t i = get_global_id(0);
    double x = in[i], whole;
    truncated[i] = trunc(x);
    even[i] = rint(x);
    below[i] = floor(x);
    above[i] = ceil(x);
    away[i] = round(x);
    fraction[i] = modf(x, &whole);
    converted[i] = convert_long_sat_rte(x);
}
