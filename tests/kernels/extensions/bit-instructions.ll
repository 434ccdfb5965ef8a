;! case on
;! targets opencl3.0+SPV_KHR_bit_instructions
;! has OpExtension "SPV_KHR_bit_instructions"
;! has OpBitReverse
;! unfit pocl
;! run k uint[1] 6
;! expect 0 0x60000000
;! case off
;! targets opencl3.0
;! lacks BitReverse|bit_instructions
;! run k uint[1] 6
;! expect 0 0x60000000
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %y = call i32 @llvm.bitreverse.i32(i32 %x)
  store i32 %y, ptr addrspace(1) %out
  ret void
}
