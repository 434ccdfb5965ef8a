;! case on
;! targets opencl3.0+SPV_KHR_no_integer_wrap_decoration
;! has OpExtension "SPV_KHR_no_integer_wrap_decoration"
;! has NoSignedWrap
;! has NoUnsignedWrap
;! has Version: 1.0
;! case off
;! targets opencl3.0
;! lacks Wrap|_wrap
;! run k uint[1] 5
;! expect 0 30
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %y = add nsw i32 %x, 1
  %z = mul nuw i32 %y, %x
  store i32 %z, ptr addrspace(1) %out
  ret void
}
