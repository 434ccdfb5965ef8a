;! case on
;! targets opencl3.0+SPV_INTEL_subgroups
;! has OpExtension "SPV_INTEL_subgroups"
;! has OpSubgroupShuffleINTEL
;! unfit pocl
;! run k --global 8 --local 8 uint[1] 9 0
;! expect 0 9
;! case off
;! targets opencl3.0
;! error SPV_INTEL_subgroups
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x, float %f) {
  %y = call spir_func i32 @__spirv_SubgroupShuffleINTEL(i32 %x, i32 0)
  store i32 %y, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @__spirv_SubgroupShuffleINTEL(i32, i32)
