;! case on
;! targets opencl3.0+SPV_KHR_float_controls
;! has OpExtension "SPV_KHR_float_controls"
;! has DenormPreserve 32
;! case off
;! targets opencl3.0
;! error SPV_KHR_float_controls
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
  %y = fmul float %x, %x
  store float %y, ptr addrspace(1) %out
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @k, i32 4459, i32 32}
