;! case on
;! targets opencl3.0+SPV_EXT_shader_atomic_float_add
;! has OpExtension "SPV_EXT_shader_atomic_float_add"
;! has OpAtomicFAddEXT
;! run k --global 4 float[]:1
;! expect 0 3
;! case off
;! targets opencl3.0
;! lacks AtomicFloat|atomic_float
;! run k --global 4 float[]:1
;! expect 0 3
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float 0.5 monotonic
  ret void
}
