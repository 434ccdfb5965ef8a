;! case on
;! targets vulkan1.1+SPV_KHR_non_semantic_info
;! has OpExtension "SPV_KHR_non_semantic_info"
;! has ClspvReflection
;! run k uint[1]
;! expect 0 1
;! case off
;! targets vulkan1.1-SPV_KHR_non_semantic_info
;! lacks ClspvReflection|non_semantic
;! has BuiltIn WorkgroupSize
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  ret void
}
