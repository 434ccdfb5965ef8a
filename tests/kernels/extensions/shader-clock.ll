;! case on
;! targets opencl3.0+SPV_KHR_shader_clock
;! has OpExtension "SPV_KHR_shader_clock"
;! has OpReadClockKHR
;! case off
;! targets opencl3.0
;! error SPV_KHR_shader_clock
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x, float %f) {
  %y = call spir_func i64 @__spirv_ReadClockKHR(i32 1)
  store i64 %y, ptr addrspace(1) %out
  ret void
}

declare spir_func i64 @__spirv_ReadClockKHR(i32)
