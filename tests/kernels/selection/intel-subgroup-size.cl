// Only Intel's branch defines what the kernel needs, and Vulkan takes it too.
//! bundle
//! unfit pocl swiftshader 128
//! run rows --global 16 --local 16  int[16]
//! expect out 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1
#ifdef cl_intel_required_subgroup_size
#define LANES 8
__attribute__((intel_reqd_sub_group_size(LANES)))
#endif
kernel void rows(global int *out)
{
    out[get_global_id(0)] = get_local_id(0) / LANES;
}
