; Front ends for C++ keep literals in global memory, and pass them to printf as generic pointers.
;! bundle
;! run k 5
;! prints 5 odd
;! run k 6
;! prints 6 even
target triple = "spirv64"

@format = private addrspace(1) constant [9 x i8] c"..%d %s\0A\00"
@odd = private addrspace(1) constant [4 x i8] c"odd\00"
@even = private addrspace(1) constant [5 x i8] c"even\00"

define spir_kernel void @k(i32 %n) {
  %is_odd = trunc i32 %n to i1
  %word = select i1 %is_odd, ptr addrspace(1) @odd, ptr addrspace(1) @even
  %text = addrspacecast ptr addrspace(1) %word to ptr addrspace(4)
  %format = getelementptr i8, ptr addrspace(4) addrspacecast (ptr addrspace(1) @format to ptr addrspace(4)), i64 2
  call spir_func i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %format, i32 %n, ptr addrspace(4) %text)
  ret void
}

declare spir_func i32 @printf(ptr addrspace(4), ...)
