;! case on
;! tools 2026
;! targets opencl3.0+all+SPV_EXT_relaxed_printf_string_address_space
;! has OpExtension "SPV_EXT_relaxed_printf_string_address_space"
;! case off
;! targets opencl
;! error needs the extension SPV_EXT_relaxed_printf_string_address_space
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %format, i32 %x) {
  %status = call spir_func i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) %format, i32 %x)
  ret void
}

declare spir_func i32 @printf(ptr addrspace(1), ...)
