; A constructor that is a plain function runs once. A variable in the generic space is a global one.
;! run k --global 2 uint[2]
;! expect 0 5, 5
;! run k uint[1]
;! expect 0 5
target triple = "spir64"

@made = addrspace(4) global i32 2
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @make, ptr null }]

define internal spir_func void @make() {
  %old = load i32, ptr addrspace(4) @made
  %new = add i32 %old, 3
  store i32 %new, ptr addrspace(4) @made
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %v = load i32, ptr addrspace(4) @made
  store i32 %v, ptr addrspace(1) %p
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
