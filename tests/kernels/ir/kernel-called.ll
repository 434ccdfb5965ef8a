; Older clang calls a kernel directly, and llvm-spirv -r restates the attributes of parameters as decorations.
;! run outer int[2]
;! expect 0 7, 7
target triple = "spir64"

define spir_kernel void @inner(ptr addrspace(1) %out) {
  call spir_func void @set(ptr addrspace(1) %out)
  ret void
}

define spir_func void @set(ptr addrspace(1) noalias %out) noinline !spirv.ParameterDecorations !{!{!{i32 38, i32 4}}} {
  store i32 7, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @outer(ptr addrspace(1) %out) {
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  call spir_kernel void @inner(ptr addrspace(1) %out)
  call spir_kernel void @inner(ptr addrspace(1) %next)
  ret void
}
