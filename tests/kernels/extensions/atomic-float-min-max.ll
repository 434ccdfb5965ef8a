;! case on
;! targets opencl3.0+SPV_EXT_shader_atomic_float_min_max
;! has OpExtension "SPV_EXT_shader_atomic_float_min_max"
;! has OpAtomicFMaxEXT
;! run k --global 4 float[]:1
;! expect 0 2.5
;! case off
;! targets opencl3.0
;! lacks AtomicFloat|atomic_float
;! run k --global 4 float[]:1
;! expect 0 2.5
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %old = atomicrmw fmax ptr addrspace(1) %p, float 2.5 monotonic
  ret void
}
