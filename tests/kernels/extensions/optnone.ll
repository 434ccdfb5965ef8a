;! case on
;! tools 2026
;! targets opencl3.0+SPV_EXT_optnone
;! has OpExtension "SPV_EXT_optnone"
;! has OpFunction %uint \S*OptNone
;! case off
;! targets opencl3.0
;! lacks OptNone
;! run k uint[1] 4
;! expect 0 8
;! case intel
;! targets opencl3.0+SPV_INTEL_optnone
;! has OpExtension "SPV_INTEL_optnone"
target triple = "spir64"

define spir_func i32 @twice(i32 %x) noinline optnone {
  %y = add i32 %x, %x
  ret i32 %y
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %y = call spir_func i32 @twice(i32 %x)
  store i32 %y, ptr addrspace(1) %out
  ret void
}
