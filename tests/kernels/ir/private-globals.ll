; Each work-item has its own copy of a global in space 10, which starts from its initialiser, in callees too.
;! run k --global 4 uint[8]
;! expect 0 101, 3, 103, 5, 105, 7, 107, 9
;! run k --global 2 uint[4]
;! expect 0 101, 3, 103, 5
;! case vulkan
;! targets vulkan1.1
;! has OpVariable %\S+ Private %
;! lacks Linkage|CastToPtr|PtrCast
;! case opencl
;! targets opencl
;! lacks Private
;! case executed
;! targets opencl vulkan
target triple = "spir64"

@counter = addrspace(10) global i32 100
@table = addrspace(10) global [3 x i32] [i32 1, i32 2, i32 3]
@last = addrspace(10) global ptr addrspace(10) getelementptr (i32, ptr addrspace(10) @table, i64 2)
@zeros = addrspace(10) global [64 x i32] zeroinitializer

define spir_func void @add(ptr %to, i32 %by) noinline {
  %old = load i32, ptr %to
  %new = add i32 %old, %by
  store i32 %new, ptr %to
  ret void
}

define spir_func void @bump(i32 %by) noinline {
  call spir_func void @add(ptr addrspacecast (ptr addrspace(10) @counter to ptr), i32 %by)
  %p = load ptr addrspace(10), ptr addrspace(10) @last
  %q = addrspacecast ptr addrspace(10) %p to ptr
  call spir_func void @add(ptr %q, i32 %by)
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %by = trunc i64 %id to i32
  call spir_func void @bump(i32 %by)
  call spir_func void @bump(i32 %by)
  %z = getelementptr i32, ptr addrspace(10) @zeros, i64 %id
  %zero = load i32, ptr addrspace(10) %z
  %one = add i32 %zero, 1
  store i32 %one, ptr addrspace(10) %z
  %count = load i32, ptr addrspace(10) @counter
  %first = add i32 %count, %one
  %second = load i32, ptr addrspace(10) getelementptr (i32, ptr addrspace(10) @table, i64 2)
  %o = getelementptr [2 x i32], ptr addrspace(1) %out, i64 %id
  %o1 = getelementptr i32, ptr addrspace(1) %o, i64 1
  store i32 %first, ptr addrspace(1) %o
  store i32 %second, ptr addrspace(1) %o1
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
