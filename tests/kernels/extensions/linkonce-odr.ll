;! options -create-library
;! case on
;! targets opencl3.0+SPV_KHR_linkonce_odr
;! has OpExtension "SPV_KHR_linkonce_odr"
;! has LinkageAttributes "twice" LinkOnceODR
;! case off
;! targets opencl3.0
;! has LinkageAttributes "twice" Export
;! lacks linkonce
target triple = "spir64"

define linkonce_odr spir_func i32 @twice(i32 %x) noinline {
  %y = add i32 %x, %x
  ret i32 %y
}

define spir_func i32 @user(i32 %x) {
  %y = call spir_func i32 @twice(i32 %x)
  ret i32 %y
}
