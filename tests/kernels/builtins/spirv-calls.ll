; Instructions called by their SPIR-V names, built-in variables in both forms, and specialization constants.
;! targets opencl vulkan1.3+all
;! has OpDecorate %\w+ SpecId 7
;! run calls --global 2 --local 2  int[20]  float[]:2.5,-300,nan,9
;! expect out 0,2,3,0,1,42,3,8,0,-1, 1,2,3,0,1,42,3,8,1,-1
target triple = "spir64-unknown-unknown"

@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>
@__spirv_BuiltInLocalInvocationId = external addrspace(7) constant <3 x i64>

declare spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32)
declare spir_func i32 @_Z28__spirv_ConvertFToS_Rint_rtpf(float)
declare spir_func i8 @_Z34__spirv_ConvertFToU_Ruchar_sat_rtef(float)
declare spir_func i1 @_Z13__spirv_IsNanf(float)
declare spir_func <4 x i8> @_Z13__spirv_IsNanDv4_f(<4 x float>)
declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare spir_func i32 @_Z17__spirv_ocl_s_maxii(i32, i32)
declare spir_func <4 x float> @_Z27__spirv_ocl_vloadn__Rfloat4mPU3AS1Kfi(i64, ptr addrspace(1), i32)
declare spir_func i32 @_Z17__spirv_GroupIAddiii(i32, i32, i32)
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)

define spir_kernel void @calls(ptr addrspace(1) %out, ptr addrspace(1) %in) !kernel_arg_name !0 {
  %ids = load <3 x i64>, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId
  %id = extractelement <3 x i64> %ids, i32 0
  %row = getelementptr [10 x i32], ptr addrspace(1) %out, i64 %id
  %x = call spir_func <4 x float> @_Z27__spirv_ocl_vloadn__Rfloat4mPU3AS1Kfi(i64 0, ptr addrspace(1) %in, i32 4)
  %x0 = extractelement <4 x float> %x, i32 0
  %x1 = extractelement <4 x float> %x, i32 1
  %x2 = extractelement <4 x float> %x, i32 2
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272)

  %r0 = trunc i64 %id to i32
  %size = call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 0)
  %r1 = trunc i64 %size to i32
  %r2 = call spir_func i32 @_Z28__spirv_ConvertFToS_Rint_rtpf(float %x0)
  %byte = call spir_func i8 @_Z34__spirv_ConvertFToU_Ruchar_sat_rtef(float %x1)
  %r3 = zext i8 %byte to i32
  %nan = call spir_func i1 @_Z13__spirv_IsNanf(float %x2)
  %r4 = zext i1 %nan to i32
  %r5 = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 7, i32 42)
  %r6 = call spir_func i32 @_Z17__spirv_ocl_s_maxii(i32 %r2, i32 -5)
  %r7 = call spir_func i32 @_Z17__spirv_GroupIAddiii(i32 2, i32 0, i32 4)
  %lane = getelementptr i64, ptr addrspace(7) @__spirv_BuiltInLocalInvocationId, i32 0
  %local = load i64, ptr addrspace(7) %lane
  %r8 = trunc i64 %local to i32
  %nans = call spir_func <4 x i8> @_Z13__spirv_IsNanDv4_f(<4 x float> %x)
  %third = extractelement <4 x i8> %nans, i32 2
  %r9 = sext i8 %third to i32

  %a0 = insertvalue [10 x i32] undef, i32 %r0, 0
  %a1 = insertvalue [10 x i32] %a0, i32 %r1, 1
  %a2 = insertvalue [10 x i32] %a1, i32 %r2, 2
  %a3 = insertvalue [10 x i32] %a2, i32 %r3, 3
  %a4 = insertvalue [10 x i32] %a3, i32 %r4, 4
  %a5 = insertvalue [10 x i32] %a4, i32 %r5, 5
  %a6 = insertvalue [10 x i32] %a5, i32 %r6, 6
  %a7 = insertvalue [10 x i32] %a6, i32 %r7, 7
  %a8 = insertvalue [10 x i32] %a7, i32 %r8, 8
  %a9 = insertvalue [10 x i32] %a8, i32 %r9, 9
  store [10 x i32] %a9, ptr addrspace(1) %row
  ret void
}

!0 = !{!"out", !"in"}
