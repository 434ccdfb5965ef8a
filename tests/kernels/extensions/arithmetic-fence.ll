;! case on
;! tools 2026
;! targets opencl3.0+SPV_EXT_arithmetic_fence
;! has OpExtension "SPV_EXT_arithmetic_fence"
;! has OpArithmeticFenceEXT
;! case off
;! targets opencl3.0
;! lacks Fence|Fast$
;! run k float[1] 1 1e20
;! expect 0 0
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, float %x, float %y) {
  %sum = fadd fast float %x, %y
  %kept = call float @llvm.arithmetic.fence.f32(float %sum)
  %back = fsub fast float %kept, %y
  store float %back, ptr addrspace(1) %out
  ret void
}
