;! case on
;! targets opencl3.0+__opencl_c_work_group_collective_functions+SPV_KHR_uniform_group_instructions
;! has OpExtension "SPV_KHR_uniform_group_instructions"
;! has OpGroupIMulKHR
;! case off
;! targets opencl3.0+__opencl_c_work_group_collective_functions
;! error SPV_KHR_uniform_group_instructions
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x, float %f) {
  %y = call spir_func i32 @__spirv_GroupIMulKHR(i32 2, i32 0, i32 %x)
  store i32 %y, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @__spirv_GroupIMulKHR(i32, i32, i32)
