;! targets opencl
;! error Shader
target triple = "spir64"

@result = addrspace(8) global i32 undef

define spir_kernel void @k() {
  store i32 1, ptr addrspace(8) @result
  ret void
}
