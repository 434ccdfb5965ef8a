;! targets opencl3.0+SPV_INTEL_runtime_aligned opencl3.0
;! error kernel_arg_runtime_aligned.*too few entries
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b) !kernel_arg_runtime_aligned !0 {
  ret void
}

!0 = !{i1 true}
