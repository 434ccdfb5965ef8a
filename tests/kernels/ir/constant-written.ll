;! targets opencl
;! error constant memory cannot be written
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(2) %p) {
  store i32 1, ptr addrspace(2) %p
  ret void
}
