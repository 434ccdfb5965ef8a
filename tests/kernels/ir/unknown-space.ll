;! error address space 11
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(11) %p) {
  ret void
}
