;! error llvm.amdgcn.s.barrier
target triple = "spir64"

define spir_kernel void @k() {
  call void @llvm.amdgcn.s.barrier()
  ret void
}

declare void @llvm.amdgcn.s.barrier()
