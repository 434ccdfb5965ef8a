; The initialiser of such a variable says nothing about its value, so both loads stay.
;! targets opencl3.0+all vulkan1.1+all
;! has OpLoad(.*\n)+.*OpLoad(.*\n)+.*OpFAdd
;! lacks OpDecorate .* Constant$
;! run add float[1]
;! expect 0 3
target triple = "spirv64"
@scale = addrspace(1) externally_initialized constant float 1.0
@bias = addrspace(2) externally_initialized constant float 2.0

define spir_kernel void @add(ptr addrspace(1) %out) {
  %scale = load float, ptr addrspace(1) @scale
  %bias = load float, ptr addrspace(2) @bias
  %sum = fadd float %scale, %bias
  store float %sum, ptr addrspace(1) %out
  ret void
}
