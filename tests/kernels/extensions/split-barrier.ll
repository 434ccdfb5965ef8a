;! case on
;! targets opencl3.0+SPV_INTEL_split_barrier
;! has OpExtension "SPV_INTEL_split_barrier"
;! has OpControlBarrierArriveINTEL
;! case off
;! targets opencl3.0
;! error SPV_INTEL_split_barrier
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x, float %f) {
  call spir_func void @__spirv_ControlBarrierArriveINTEL(i32 2, i32 2, i32 260)
  ret void
}

declare spir_func void @__spirv_ControlBarrierArriveINTEL(i32, i32, i32)
