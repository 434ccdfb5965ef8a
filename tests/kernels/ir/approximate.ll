; afn gives native_ forms of float intrinsics, scalar or vector.
;! case forms
;! targets opencl
;! has %float %\S+ native_cos %
;! has %float %\S+ native_exp %
;! has %float %\S+ native_exp2 %
;! has %float %\S+ native_log %
;! has %float %\S+ native_log2 %
;! has %float %\S+ native_log10 %
;! has %float %\S+ native_sin %
;! has %float %\S+ native_sqrt %
;! has %v2float %\S+ native_sqrt %
;! has %float %\S+ tan %
;! case executed
;! run k float[11] 2
;! expect 0 -0.41615, 7.38906, 4.00000, 0.69315, 1.00000, 0.30103, 0.90930, 1.41421, 1.41421, 1.41421, -2.18504 abs=0.001
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
  %cos = call afn float @llvm.cos.f32(float %x)
  %p0 = getelementptr float, ptr addrspace(1) %out, i64 0
  store float %cos, ptr addrspace(1) %p0
  %exp = call afn float @llvm.exp.f32(float %x)
  %p1 = getelementptr float, ptr addrspace(1) %out, i64 1
  store float %exp, ptr addrspace(1) %p1
  %exp2 = call afn float @llvm.exp2.f32(float %x)
  %p2 = getelementptr float, ptr addrspace(1) %out, i64 2
  store float %exp2, ptr addrspace(1) %p2
  %log = call afn float @llvm.log.f32(float %x)
  %p3 = getelementptr float, ptr addrspace(1) %out, i64 3
  store float %log, ptr addrspace(1) %p3
  %log2 = call afn float @llvm.log2.f32(float %x)
  %p4 = getelementptr float, ptr addrspace(1) %out, i64 4
  store float %log2, ptr addrspace(1) %p4
  %log10 = call afn float @llvm.log10.f32(float %x)
  %p5 = getelementptr float, ptr addrspace(1) %out, i64 5
  store float %log10, ptr addrspace(1) %p5
  %sin = call afn float @llvm.sin.f32(float %x)
  %p6 = getelementptr float, ptr addrspace(1) %out, i64 6
  store float %sin, ptr addrspace(1) %p6
  %sqrt = call afn float @llvm.sqrt.f32(float %x)
  %p7 = getelementptr float, ptr addrspace(1) %out, i64 7
  store float %sqrt, ptr addrspace(1) %p7
  %one = insertelement <2 x float> poison, float %x, i32 0
  %both = shufflevector <2 x float> %one, <2 x float> poison, <2 x i32> zeroinitializer
  %roots = call afn <2 x float> @llvm.sqrt.v2f32(<2 x float> %both)
  %p8 = getelementptr float, ptr addrspace(1) %out, i64 8
  store <2 x float> %roots, ptr addrspace(1) %p8
  %tan = call afn float @llvm.tan.f32(float %x)
  %p10 = getelementptr float, ptr addrspace(1) %out, i64 10
  store float %tan, ptr addrspace(1) %p10
  ret void
}
