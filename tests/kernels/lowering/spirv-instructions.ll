; SPIR-V instructions that LLVM has no form of, called by name on integers that no target has.
target triple = "spir64-unknown-unknown"

; The input is -(2^100 + 1), and -2.5 as a float.
;! run rounding uint[8] uint[]:0xffffffff,0xffffffff,0xffffffff,0xffffffef,0xc0200000
;! expect 0 0xf1800000, 0xf1800001, 0xf1800000, 0xfffffffe, 0xfffffffd, 0xfffffffe, 4, 0
define spir_kernel void @rounding(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %in4 = getelementptr i32, ptr addrspace(1) %in, i64 4
  %x = load i128, ptr addrspace(1) %in, align 4
  %real = load float, ptr addrspace(1) %in4
  %up = call spir_func float @__spirv_ConvertSToF_Rfloat_rtp(i128 %x)
  %down = call spir_func float @__spirv_ConvertSToF_Rfloat_rtn(i128 %x)
  %inwards = call spir_func float @__spirv_ConvertSToF_Rfloat_rtz(i128 %x)
  %even = call spir_func i128 @__spirv_ConvertFToS_Rlong_rte(float %real)
  %floor = call spir_func i128 @__spirv_ConvertFToS_Rlong_rtn(float %real)
  %ceiling = call spir_func i128 @__spirv_ConvertFToS_Rlong_rtp(float %real)
  %modulus = call spir_func i128 @__spirv_SMod(i128 %x, i128 7)
  %even.word = trunc i128 %even to i32
  %floor.word = trunc i128 %floor to i32
  %ceiling.word = trunc i128 %ceiling to i32
  %modulus.long = trunc i128 %modulus to i64
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  %out5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  %out6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store float %up, ptr addrspace(1) %out
  store float %down, ptr addrspace(1) %out1
  store float %inwards, ptr addrspace(1) %out2
  store i32 %even.word, ptr addrspace(1) %out3
  store i32 %floor.word, ptr addrspace(1) %out4
  store i32 %ceiling.word, ptr addrspace(1) %out5
  store i64 %modulus.long, ptr addrspace(1) %out6, align 4
  ret void
}

;! run pairs uint[9] uint[]:0xfffffe,3,0x80000000,0xffffffff,5
;! expect 0 1, 1, 0xfffffa, 0xffffff, 0xffff, 0, 0x40000000, 0xfffffffe, 0
define spir_kernel void @pairs(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i24, ptr addrspace(1) %in, align 4
  %sum = call spir_func { i24, i24 } @__spirv_IAddCarry(i24 %x, i24 3)
  store { i24, i24 } %sum, ptr addrspace(1) %out, align 4
  %product = call spir_func { i24, i24 } @__spirv_SMulExtended(i24 %x, i24 3)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store { i24, i24 } %product, ptr addrspace(1) %out2, align 4
  %five = load <5 x i32>, ptr addrspace(1) %in, align 4
  %squares = call spir_func { <5 x i32>, <5 x i32> } @__spirv_UMulExtended(<5 x i32> %five, <5 x i32> %five)
  %highs = extractvalue { <5 x i32>, <5 x i32> } %squares, 1
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store <5 x i32> %highs, ptr addrspace(1) %out4, align 4
  ret void
}

declare spir_func float @__spirv_ConvertSToF_Rfloat_rtp(i128)
declare spir_func float @__spirv_ConvertSToF_Rfloat_rtn(i128)
declare spir_func float @__spirv_ConvertSToF_Rfloat_rtz(i128)
declare spir_func i128 @__spirv_ConvertFToS_Rlong_rte(float)
declare spir_func i128 @__spirv_ConvertFToS_Rlong_rtn(float)
declare spir_func i128 @__spirv_ConvertFToS_Rlong_rtp(float)
declare spir_func i128 @__spirv_SMod(i128, i128)
declare spir_func { i24, i24 } @__spirv_IAddCarry(i24, i24)
declare spir_func { i24, i24 } @__spirv_SMulExtended(i24, i24)
declare spir_func { <5 x i32>, <5 x i32> } @__spirv_UMulExtended(<5 x i32>, <5 x i32>)
