// A kernel with more local memory than any device has leaves the others usable, in the device's own branch.
//! bundle
//! run halve --global 2  double[]:4,8
//! expect values 2, 4
#ifdef cl_khr_fp64
typedef double real;
#else
typedef float real;
#endif

kernel void halve(global real *values)
{
    values[get_global_id(0)] /= 2;
}

kernel void large(global real *values)
{
    local real tile[50000000];
    tile[get_local_id(0)] = values[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    values[1] = tile[(int)values[2]];
}
