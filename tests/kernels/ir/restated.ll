; llvm-spirv -r gives both LLVM's flags and the decorations that they came from. Each is written once, if at all.
; Leave to contract is no leave to reorder: (x + big) - big rounds twice.
;! run k float[2] 1.5 16777216 1
;! expect 0 2, 2
;! case alignment
;! targets opencl
;! lacks Aligned 64
;! case rounding
;! targets vulkan1.1
;! has NoContraction
;! case executed
;! targets opencl vulkan
target triple = "spir64"

@table = addrspace(2) constant [3 x float] [float 1.0, float 4.0, float 2.0], !spirv.Decorations !{!{i32 22}}

define spir_kernel void @k(ptr addrspace(1) %out, float %x, float %big, i32 %one) {
  %sum = fadd contract nnan float %x, %big, !spirv.Decorations !{!{i32 40, i32 1}}
  %back = fsub contract float %sum, %big
  %slot = alloca ptr addrspace(1)
  store volatile ptr addrspace(1) %out, ptr %slot
  %first = load volatile ptr addrspace(1), ptr %slot, !spirv.Decorations !{!{i32 44, i32 64}}
  store float %back, ptr addrspace(1) %first
  %two = add nsw i32 %one, 1, !spirv.Decorations !{!{i32 4469}}
  %from = getelementptr float, ptr addrspace(2) @table, i32 %two
  %value = load float, ptr addrspace(2) %from
  %second = getelementptr float, ptr addrspace(1) %out, i32 %one
  store float %value, ptr addrspace(1) %second
  ret void
}
