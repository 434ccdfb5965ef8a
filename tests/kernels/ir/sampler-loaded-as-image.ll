;! error Sampler cannot be used as Image
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, target("spirv.Sampler") %sampler) {
  %slot = alloca target("spirv.Sampler")
  store target("spirv.Sampler") %sampler, ptr %slot
  %image = load target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), ptr %slot
  %width = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image)
  store i32 %width, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))
