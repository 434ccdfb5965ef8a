;! tools 2026
;! case on
;! targets opencl3.0+SPV_INTEL_bfloat16_conversion
;! has OpExtension "SPV_INTEL_bfloat16_conversion"
;! has OpConvertFToBF16INTEL
;! case off
;! targets opencl3.0
;! error SPV_INTEL_bfloat16_conversion
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x, float %f) {
  %y = call spir_func i16 @__spirv_ConvertFToBF16INTEL(float %f)
  store i16 %y, ptr addrspace(1) %out
  ret void
}

declare spir_func i16 @__spirv_ConvertFToBF16INTEL(float)
