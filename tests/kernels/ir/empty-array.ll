; A value of no elements crosses a call.
;! run k int[1] 4
;! expect 0 4
target triple = "spirv64"

define internal spir_func { i32, [0 x i32] } @wrap(i32 %n) noinline {
  %result = insertvalue { i32, [0 x i32] } zeroinitializer, i32 %n, 0
  ret { i32, [0 x i32] } %result
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %wrapped = call spir_func { i32, [0 x i32] } @wrap(i32 %n)
  %same = extractvalue { i32, [0 x i32] } %wrapped, 0
  store i32 %same, ptr addrspace(1) %out
  ret void
}
