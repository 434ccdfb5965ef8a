;! tools 2026
;! case on
;! targets opencl3.0+SPV_KHR_float_controls2
;! has OpExtension "SPV_KHR_float_controls2"
;! has FPFastMathDefault %float
;! has FPFastMathMode AllowContract\|AllowReassoc
;! case off
;! targets opencl3.0
;! lacks FloatControls2|FPFastMathDefault
;! run k float[1] 3
;! expect 0 9
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
  %y = fmul reassoc contract float %x, %x
  store float %y, ptr addrspace(1) %out
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @k, i32 6028, float poison, i32 0}
