; Before clang 17, images, samplers and events were pointers. They get their types from the builtins that they reach.
;! run k image2d(2x1,rgba,float):1,2,3,4,5,6,7,8 sampler(clamp_to_edge,nearest) float[9]
;! expect 2 5, 6, 7, 8, 1, 2, 3, 4, 2
;! run copy --global 2 --local 2 int[]:3,4,0,0
;! expect 0 3, 4, 4, 4
target triple = "spir64"

@shared = internal addrspace(3) global [2 x i32] undef

define internal spir_func <4 x float> @at(ptr addrspace(1) %image, ptr addrspace(2) %sampler, <2 x i32> %where) noinline {
  %kept = alloca ptr addrspace(1)
  store ptr addrspace(1) %image, ptr %kept
  %again = load ptr addrspace(1), ptr %kept
  %v = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1) %again, ptr addrspace(2) %sampler, <2 x i32> %where)
  ret <4 x float> %v
}

define spir_kernel void @k(ptr addrspace(1) readonly %image, ptr addrspace(2) %sampler, ptr addrspace(1) %out) {
  %literal = call spir_func ptr addrspace(2) @__translate_sampler_initializer(i32 18)
  %a = call spir_func <4 x float> @at(ptr addrspace(1) %image, ptr addrspace(2) %sampler, <2 x i32> <i32 7, i32 0>)
  %b = call spir_func <4 x float> @at(ptr addrspace(1) %image, ptr addrspace(2) %literal, <2 x i32> zeroinitializer)
  %width = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1) %image)
  %c = sitofp i32 %width to float
  %out4 = getelementptr float, ptr addrspace(1) %out, i64 4
  %out8 = getelementptr float, ptr addrspace(1) %out, i64 8
  store <4 x float> %a, ptr addrspace(1) %out
  store <4 x float> %b, ptr addrspace(1) %out4
  store float %c, ptr addrspace(1) %out8
  ret void
}

define spir_kernel void @copy(ptr addrspace(1) %data) {
  %list = alloca ptr
  %event = call spir_func ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3) @shared, ptr addrspace(1) %data, i64 2, ptr null)
  store ptr %event, ptr %list
  call spir_func void @_Z17wait_group_eventsiP9ocl_event(i32 1, ptr %list)
  %v = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @shared, i64 1)
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %to = getelementptr [2 x i32], ptr addrspace(1) %data, i64 1, i64 %id
  store i32 %v, ptr addrspace(1) %to
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func ptr addrspace(2) @__translate_sampler_initializer(i32)
declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1))
declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1), ptr addrspace(2), <2 x i32>)
declare spir_func ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, ptr)
declare spir_func void @_Z17wait_group_eventsiP9ocl_event(i32, ptr)
