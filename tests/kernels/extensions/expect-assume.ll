;! case on
;! targets opencl3.0+SPV_KHR_expect_assume
;! has OpExtension "SPV_KHR_expect_assume"
;! has OpAssumeTrueKHR
;! has OpExpectKHR
;! case off
;! targets opencl3.0
;! lacks Assume|Expect
;! run k uint[1] 5
;! expect 0 5
;! case all-adds-no-hint
;! targets opencl vulkan
;! lacks Assume|Expect
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %positive = icmp sgt i32 %x, 0
  call void @llvm.assume(i1 %positive)
  %y = call i32 @llvm.expect.i32(i32 %x, i32 1)
  store i32 %y, ptr addrspace(1) %out
  ret void
}
