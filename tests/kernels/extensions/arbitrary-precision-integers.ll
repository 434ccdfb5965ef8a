;! case on
;! tools 2026
;! targets opencl3.0+SPV_INTEL_arbitrary_precision_integers
;! has OpExtension "SPV_INTEL_arbitrary_precision_integers"
;! has OpTypeInt 13 0
;! has OpTypeInt 100 0
;! case off
;! targets opencl3.0
;! lacks Arbitrary|OpTypeInt (13|100)
;! run k uint[2] 8191
;! expect 0 1, 0x0fff8000
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %narrow = trunc i32 %x to i13
  %square = mul i13 %narrow, %narrow
  %least = call i13 @llvm.umin.i13(i13 %square, i13 %narrow)
  %first = zext i13 %least to i32
  store i32 %first, ptr addrspace(1) %out
  %wide = zext i32 %x to i100
  %high = mul i100 %wide, 2417851639229258349412352
  %down = udiv i100 %high, 73786976294838206464
  %second = trunc i100 %down to i32
  %next = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %second, ptr addrspace(1) %next
  ret void
}
