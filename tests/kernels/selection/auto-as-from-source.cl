// With +auto, each driver takes the branches that it takes when it builds the source itself.
//! bundle opencl3.0+auto
//! run branches int[2]
//! expect out source
kernel void branches(global int *out)
{
#ifdef cl_khr_fp16
    out[0] = 16;
#else
    out[0] = 32;
#endif
#ifdef cl_khr_subgroups
    out[1] = get_sub_group_size() > 0;
#else
    out[1] = -1;
#endif
}
