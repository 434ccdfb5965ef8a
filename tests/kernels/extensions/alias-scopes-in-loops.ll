; These scopes hold within one turn of the loop. SPIR-V would apply them across turns, so they must go.
;! tools 2026
;! targets opencl3.0+SPV_INTEL_memory_access_aliasing
;! lacks Alias
target triple = "spir64"

declare void @llvm.experimental.noalias.scope.decl(metadata)

define internal spir_func void @move(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %x = load i32, ptr addrspace(1) %from, !alias.scope !0
  store i32 %x, ptr addrspace(1) %to, !noalias !0
  ret void
}

define spir_kernel void @declared(ptr addrspace(1) %first, ptr addrspace(1) %last) {
entry:
  br label %loop
loop:
  %from = phi ptr addrspace(1) [ %first, %entry ], [ %to, %loop ]
  %to = getelementptr i32, ptr addrspace(1) %from, i64 1
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %x = load i32, ptr addrspace(1) %from, !alias.scope !0
  store i32 %x, ptr addrspace(1) %to, !noalias !0
  %done = icmp eq ptr addrspace(1) %to, %last
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define spir_kernel void @inlined(ptr addrspace(1) %first, ptr addrspace(1) %last) {
entry:
  br label %loop
loop:
  %from = phi ptr addrspace(1) [ %first, %entry ], [ %to, %loop ]
  %to = getelementptr i32, ptr addrspace(1) %from, i64 1
  call spir_func void @move(ptr addrspace(1) %to, ptr addrspace(1) %from)
  %done = icmp eq ptr addrspace(1) %to, %last
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
