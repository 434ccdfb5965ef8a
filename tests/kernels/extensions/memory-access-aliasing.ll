;! case on
;! tools 2026
;! targets opencl3.0+SPV_INTEL_memory_access_aliasing
;! has OpExtension "SPV_INTEL_memory_access_aliasing"
;! has OpAliasDomainDeclINTEL
;! has OpLoad .* AliasScopeINTEL
;! has OpStore .* NoAliasINTEL
;! case off
;! targets opencl3.0
;! lacks Alias
;! run k uint[1] uint[]:8
;! expect 0 8
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i32, ptr addrspace(1) %in, !alias.scope !0
  store i32 %x, ptr addrspace(1) %out, !noalias !0
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
