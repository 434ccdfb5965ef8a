;! error get_image_width
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, target("spirv.Sampler") %sampler) {
  %width = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Sampler") %sampler)
  store i32 %width, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Sampler"))
