;! case on
;! targets opencl3.0+__opencl_c_subgroups+cl_khr_subgroup_non_uniform_vote+SPV_KHR_subgroup_rotate
;! has OpExtension "SPV_KHR_subgroup_rotate"
;! has OpGroupNonUniformRotateKHR
;! case off
;! targets opencl3.0+__opencl_c_subgroups+cl_khr_subgroup_non_uniform_vote
;! error SPV_KHR_subgroup_rotate
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x, float %f) {
  %y = call spir_func i32 @__spirv_GroupNonUniformRotateKHR(i32 3, i32 %x, i32 0)
  store i32 %y, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @__spirv_GroupNonUniformRotateKHR(i32, i32, i32)
