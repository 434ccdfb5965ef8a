; The address of a function is never taken for null, and one with a byval parameter has the type of its calls.
;! case refused
;! targets opencl vulkan1.1
;! error address of a function needs the extension SPV_INTEL_function_pointers
;! case permitted
;! tools 2026
;! targets opencl3.0+SPV_INTEL_function_pointers
;! lacks ByVal
target triple = "spir64"

define spir_func i32 @second(ptr byval({ i32, i32 }) %pair) {
  %p = getelementptr i32, ptr %pair, i64 1
  %v = load i32, ptr %p
  store i32 0, ptr %p
  ret i32 %v
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  store ptr @second, ptr addrspace(1) %out
  ret void
}
