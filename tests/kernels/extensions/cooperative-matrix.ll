;! tools 2026
;! case on
;! targets opencl3.0+SPV_KHR_cooperative_matrix
;! has OpExtension "SPV_KHR_cooperative_matrix"
;! has OpTypeCooperativeMatrixKHR %float %uint_3 %uint_8 %uint_8 %uint_2
;! has OpCooperativeMatrixStoreKHR
;! has OpCooperativeMatrixLengthKHR
;! case off
;! targets opencl3.0
;! error SPV_KHR_cooperative_matrix
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %m = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z32__spirv_CooperativeMatrixLoadKHRPU3AS1fii(ptr addrspace(1) %in, i32 0, i32 8)
  call spir_func void @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS1f6Matrixii(ptr addrspace(1) %out, target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %m, i32 0, i32 8)
  %length = call spir_func i32 @_Z34__spirv_CooperativeMatrixLengthKHR6Matrix(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %m)
  store i32 %length, ptr addrspace(1) %in
  ret void
}

declare spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @_Z32__spirv_CooperativeMatrixLoadKHRPU3AS1fii(ptr addrspace(1), i32, i32)
declare spir_func void @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS1f6Matrixii(ptr addrspace(1), target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2), i32, i32)
declare spir_func i32 @_Z34__spirv_CooperativeMatrixLengthKHR6Matrix(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2))
