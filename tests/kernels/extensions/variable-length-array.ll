;! case on
;! targets opencl3.0+SPV_INTEL_variable_length_array
;! has OpExtension "SPV_INTEL_variable_length_array"
;! has OpVariableLengthArrayINTEL
;! has OpRestoreMemoryINTEL
;! case off
;! targets opencl3.0
;! error SPV_INTEL_variable_length_array
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %mark = call ptr @llvm.stacksave.p0()
  %array = alloca i32, i32 %n
  store volatile i32 %n, ptr %array
  call void @llvm.stackrestore.p0(ptr %mark)
  ret void
}
