; Constrained floating point. 16777217 lies between two floats.
;! run k float[7] 1.5 16777217
;! expect 0 2.5, 3.25, 1, 16777218, 16777216, 1, -1
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, float %x, i32 %n) strictfp {
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %x, float 1.0, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %fused = call float @llvm.experimental.constrained.fma.f32(float %x, float %x, float 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %floor = call float @llvm.experimental.constrained.floor.f32(float %x, metadata !"fpexcept.strict")
  %up = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %n, metadata !"round.upward", metadata !"fpexcept.strict")
  %down = call float @llvm.experimental.constrained.uitofp.f32.i32(i32 %n, metadata !"round.towardzero", metadata !"fpexcept.strict")
  %whole = call i32 @llvm.experimental.constrained.fptosi.i32.f32(float %x, metadata !"fpexcept.strict")
  %back = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %whole, metadata !"round.tonearest", metadata !"fpexcept.strict")
  %less = call i1 @llvm.experimental.constrained.fcmps.f32(float %x, float 2.0, metadata !"olt", metadata !"fpexcept.strict")
  %truth = call float @llvm.experimental.constrained.sitofp.f32.i1(i1 %less, metadata !"round.upward", metadata !"fpexcept.strict")
  %to0 = getelementptr float, ptr addrspace(1) %out, i64 0
  store float %sum, ptr addrspace(1) %to0
  %to1 = getelementptr float, ptr addrspace(1) %out, i64 1
  store float %fused, ptr addrspace(1) %to1
  %to2 = getelementptr float, ptr addrspace(1) %out, i64 2
  store float %floor, ptr addrspace(1) %to2
  %to3 = getelementptr float, ptr addrspace(1) %out, i64 3
  store float %up, ptr addrspace(1) %to3
  %to4 = getelementptr float, ptr addrspace(1) %out, i64 4
  store float %down, ptr addrspace(1) %to4
  %to5 = getelementptr float, ptr addrspace(1) %out, i64 5
  store float %back, ptr addrspace(1) %to5
  %to6 = getelementptr float, ptr addrspace(1) %out, i64 6
  store float %truth, ptr addrspace(1) %to6
  ret void
}
