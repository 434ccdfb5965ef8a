// A driver gets the branches of the extensions that it lists, whether or not kiln knows them.
//! bundle opencl3.0+auto
//! run branches int[2]
//! expect out source
kernel void branches(global int *out)
{
#ifdef cl_intel_vec_len_hint
    out[0] = 1;
#endif
#ifdef cl_qcom_reqd_sub_group_size
    out[1] = 1;
#endif
}
