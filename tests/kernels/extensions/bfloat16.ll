;! tools 2026
;! case on
;! targets opencl3.0+SPV_KHR_bfloat16
;! has OpExtension "SPV_KHR_bfloat16"
;! has OpTypeFloat 16 BFloat16KHR
;! has OpFAdd %float
;! case off
;! targets opencl3.0
;! error SPV_KHR_bfloat16
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load bfloat, ptr addrspace(1) %p
  %y = fadd bfloat %x, 1.0
  store bfloat %y, ptr addrspace(1) %p
  ret void
}
