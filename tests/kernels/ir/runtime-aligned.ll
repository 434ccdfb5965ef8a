; Only the parameters with a true entry get the attribute, and only if the extension is permitted.
;! targets opencl
;! case off
;! lacks RuntimeAligned|runtime_aligned
;! run k uint[1] uint[]:7 uint[]:5
;! expect 0 12
;! case on
;! targets opencl3.0+SPV_INTEL_runtime_aligned
;! options -cl-kernel-arg-info
;! has OpCapability RuntimeAlignedAttribute
;! has OpExtension "SPV_INTEL_runtime_aligned"
;! has OpDecorate %out FuncParamAttr RuntimeAligned
;! has OpDecorate %b FuncParamAttr RuntimeAligned
;! lacks OpDecorate %a FuncParamAttr RuntimeAligned
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b) !kernel_arg_runtime_aligned !0 {
  %x = load i32, ptr addrspace(1) %a
  %y = load i32, ptr addrspace(1) %b
  %sum = add i32 %x, %y
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

!0 = !{i1 true, i1 false, i1 true}
