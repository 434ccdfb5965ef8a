;! case on
;! tools 2026
;! targets opencl3.0+SPV_INTEL_function_pointers
;! has OpExtension "SPV_INTEL_function_pointers"
;! has OpConstantFunctionPointerINTEL
;! has OpFunctionPointerCallINTEL
;! has OpTypePointer CodeSectionINTEL
;! case off
;! targets opencl3.0
;! error SPV_INTEL_function_pointers
target triple = "spir64"

define spir_func void @one(ptr addrspace(1) %out) addrspace(9) {
  store i32 1, ptr addrspace(1) %out
  ret void
}

define spir_func void @half(ptr addrspace(1) %out) addrspace(9) {
  store float 0.5, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %odd = trunc i32 %x to i1
  %f = select i1 %odd, ptr addrspace(9) @one, ptr addrspace(9) @half
  call spir_func addrspace(9) void %f(ptr addrspace(1) %out)
  ret void
}
