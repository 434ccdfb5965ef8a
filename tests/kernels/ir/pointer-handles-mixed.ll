; One pointer cannot be both a read-only and a write-only image.
;! error Image.* cannot be used as Image
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %image) {
  %a = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1) %image)
  %b = call spir_func i32 @_Z15get_image_width14ocl_image2d_wo(ptr addrspace(1) %image)
  ret void
}

declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1))
declare spir_func i32 @_Z15get_image_width14ocl_image2d_wo(ptr addrspace(1))
