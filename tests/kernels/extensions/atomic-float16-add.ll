;! case on
;! targets opencl3.0+cl_khr_fp16+SPV_EXT_shader_atomic_float_add+SPV_EXT_shader_atomic_float16_add
;! has OpExtension "SPV_EXT_shader_atomic_float16_add"
;! has OpAtomicFAddEXT
;! unfit pocl
;! run k --global 4 half[]:1,0
;! expect 0 3, 0
;! case off
;! targets opencl3.0+cl_khr_fp16+SPV_EXT_shader_atomic_float_add
;! error SPV_EXT_shader_atomic_float16_add
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %old = atomicrmw fadd ptr addrspace(1) %p, half 0.5 monotonic
  ret void
}
