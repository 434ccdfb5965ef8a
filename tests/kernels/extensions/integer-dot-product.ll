;! case on
;! targets opencl3.0+SPV_KHR_integer_dot_product
;! has OpExtension "SPV_KHR_integer_dot_product"
;! has OpUDot
;! unfit pocl
;! run k uint[1] 0x01020304 0x05060708
;! expect 0 70
;! case off
;! targets opencl3.0
;! lacks OpUDot|dot_product
;! run k uint[1] 0x01020304 0x05060708
;! expect 0 70
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %z = call spir_func i32 @_Z17__spirv_UDot_Rintjji(i32 %x, i32 %y, i32 0)
  store i32 %z, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @_Z17__spirv_UDot_Rintjji(i32, i32, i32)
