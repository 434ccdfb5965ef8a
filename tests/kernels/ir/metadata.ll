; Execution modes, decorations, built-in variables and specialization constants, as other front ends write them.
;! case declared
;! targets opencl
;! has OpExecutionMode %\S+ LocalSize 2 1 1
;! has SpecId 7
;! has FPRoundingMode RTP
;! has SaturatedConversion
;! has MaxByteOffset 64
;! case executed
;! run k --global 2 --local 2 int[4] float[]:1.25,3e10
;! expect 0 2, 40, 2147483647, 41
target triple = "spirv64-unknown-unknown"

@__spirv_BuiltInGlobalInvocationId = external addrspace(7) constant <3 x i64>

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) !spirv.ParameterDecorations !4 {
  %ids = load <3 x i64>, ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId
  %id = extractelement <3 x i64> %ids, i32 0
  %from = getelementptr float, ptr addrspace(1) %in, i64 %id
  %x = load float, ptr addrspace(1) %from
  %up = fptosi float %x to i32, !spirv.Decorations !1
  %base = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 7, i32 40)
  %short = trunc i64 %id to i32
  %sum = add i32 %base, %short
  %o = getelementptr [2 x i32], ptr addrspace(1) %out, i64 %id
  %o1 = getelementptr i32, ptr addrspace(1) %o, i64 1
  store i32 %up, ptr addrspace(1) %o
  store i32 %sum, ptr addrspace(1) %o1
  ret void
}

declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @k, i32 17, i32 2, i32 1, i32 1}
!1 = !{!2, !3}
!2 = !{i32 39, i32 2}
!3 = !{i32 28}
!4 = !{!5, !7}
!5 = !{!6}
!6 = !{i32 45, i32 64}
!7 = !{}
