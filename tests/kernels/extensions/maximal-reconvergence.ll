;! tools 2026
;! case on
;! targets vulkan1.3+SPV_KHR_maximal_reconvergence
;! has OpExtension "SPV_KHR_maximal_reconvergence"
;! has MaximallyReconvergesKHR
;! case off
;! targets vulkan1.3
;! error SPV_KHR_maximal_reconvergence
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
  %y = fmul float %x, %x
  store float %y, ptr addrspace(1) %out
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @k, i32 6023}
