/* What most devices of each family have. A device gets a variant only if it has all that the variant names, so a wrong
 * entry costs it a faster branch, and never a right result. Doubles and half are varied apart from these. */
#include "driver/compile/families.h"

#define OPENCL_COMMON                                                                                   \
    "__opencl_c_images __opencl_c_read_write_images cl_khr_3d_image_writes __opencl_c_3d_image_writes " \
    "cl_khr_depth_images "
#define OPENCL_2                                                                                      \
    "__opencl_c_generic_address_space __opencl_c_program_scope_global_variables __opencl_c_atomic_* " \
    "__opencl_c_work_group_collective_functions "
#define SUBGROUPS "__opencl_c_subgroups cl_khr_subgroups "
#define MORE_SUBGROUPS \
    "cl_khr_subgroup_extended_types cl_khr_subgroup_non_uniform_* cl_khr_subgroup_ballot cl_khr_subgroup_shuffle* "
#define DOT_PRODUCT "cl_khr_integer_dot_product __opencl_c_integer_dot_product_* "
#define INTEL                                                                  \
    OPENCL_COMMON OPENCL_2 SUBGROUPS MORE_SUBGROUPS DOT_PRODUCT                \
        "cl_khr_subgroup_clustered_reduce cl_khr_int64_* cl_intel_subgroups* " \
        "cl_intel_spirv_subgroups cl_intel_required_subgroup_size "

const Family families[] = {
    { TARGET_OPENCL, INTEL },
    /* Rusticl, and any other driver with images */
    { TARGET_OPENCL, OPENCL_COMMON },
    /* Arm and Qualcomm */
    { TARGET_OPENCL, OPENCL_COMMON OPENCL_2 SUBGROUPS },
    /* PoCL and AMD */
    { TARGET_OPENCL, OPENCL_COMMON OPENCL_2 SUBGROUPS "cl_khr_int64_*" },
    /* Each vendor, with all of its own extensions that the source tests */
    { TARGET_OPENCL, INTEL "cl_intel_*" },
    { TARGET_OPENCL, OPENCL_COMMON SUBGROUPS "cl_arm_*" },
    { TARGET_OPENCL, OPENCL_COMMON SUBGROUPS "cl_qcom_*" },
    { TARGET_OPENCL, OPENCL_COMMON "cl_khr_int64_* cl_amd_*" },

    /* Phones, Apple and Intel */
    { TARGET_VULKAN, SUBGROUPS MORE_SUBGROUPS "cl_intel_*" },
    /* AMD and NVIDIA */
    { TARGET_VULKAN,
      SUBGROUPS MORE_SUBGROUPS "cl_intel_* cl_khr_subgroup_clustered_reduce cl_khr_int64_* "
                               "__opencl_c_ext_fp32_global_atomic_add __opencl_c_ext_fp32_local_atomic_add "
                               "cl_khr_kernel_clock __opencl_c_kernel_clock_scope_sub_group" },
    { 0 },
};
