; A bool's default as a byte, a generic cast with its storage class, and a builtin that is declared with other types.
;! run k int[3] 9
;! expect 0 1, 0, 6
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %buffer, i32 %n) {
  %generic = addrspacecast ptr addrspace(1) %buffer to ptr addrspace(4)
  %out = call spir_func ptr addrspace(1) @_Z33__spirv_GenericCastToPtr_ToGlobalPvi(ptr addrspace(4) %generic, i32 5)
  %true = call i1 @_Z20__spirv_SpecConstantia(i32 40, i8 1)
  %false = call i1 @_Z20__spirv_SpecConstantia(i32 41, i8 0)
  %one = zext i1 %true to i32
  %zero = zext i1 %false to i32
  %clamped = call spir_func i32 @_Z5clampiii(i32 %n, i32 5, i32 6)
  %to0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %one, ptr addrspace(1) %to0
  %to1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %zero, ptr addrspace(1) %to1
  %to2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %clamped, ptr addrspace(1) %to2
  ret void
}

declare i1 @_Z20__spirv_SpecConstantia(i32, i8)
declare spir_func ptr addrspace(1) @_Z33__spirv_GenericCastToPtr_ToGlobalPvi(ptr addrspace(4), i32)
declare spir_func i32 @_Z5clampiii(i32)
