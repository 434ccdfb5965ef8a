;! tools 2026
;! targets opencl3.0+SPV_INTEL_vector_compute
;! error cannot validate the buffer surfaces
target triple = "spir64"

define spir_kernel void @k(target("spirv.BufferSurfaceINTEL", 0) %surface) {
  ret void
}
