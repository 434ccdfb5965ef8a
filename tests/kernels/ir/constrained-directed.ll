;! error cannot round this operation by 'round.upward'
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, float %x) strictfp {
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %x, float 1.0, metadata !"round.upward", metadata !"fpexcept.strict")
  store float %sum, ptr addrspace(1) %out
  ret void
}
