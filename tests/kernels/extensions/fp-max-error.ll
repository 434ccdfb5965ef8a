;! case on
;! tools 2026
;! targets opencl3.0+SPV_INTEL_fp_max_error
;! has OpExtension "SPV_INTEL_fp_max_error"
;! has FPMaxErrorDecorationINTEL
;! case off
;! targets opencl3.0
;! lacks MaxError
;! run k float[1] 4
;! expect 0 0.75 ulp=3
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
  %y = fdiv float 3.0, %x, !fpmath !0
  store float %y, ptr addrspace(1) %out
  ret void
}

!0 = !{float 2.5}
