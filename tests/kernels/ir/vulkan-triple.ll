; A compute shader as HLSL front ends mark it.
;! targets vulkan1.3
;! has OpEntryPoint GLCompute %\S+ "main"
;! has OpExecutionMode %\S+ LocalSize 4 2 1
;! has OpVariable %\S+ Private %
;! lacks Linkage
target triple = "spirv-unknown-vulkan1.3-compute"

@value = internal addrspace(10) global i32 123

define void @main() #0 {
  %x = load volatile i32, ptr addrspace(10) @value
  ret void
}

attributes #0 = { "hlsl.numthreads"="4,2,1" "hlsl.shader"="compute" }
