; An atomic on a vector is a loop on the integer of its size.
;! targets opencl vulkan-all
;! run k --global 64 --local 16 float[2]
;! expect 0 64, 128
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %sums) {
  %old = atomicrmw fadd ptr addrspace(1) %sums, <2 x float> <float 1.0, float 2.0> monotonic
  ret void
}
