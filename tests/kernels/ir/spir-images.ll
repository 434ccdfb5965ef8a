; In SPIR 1.2 a sampler is an int, and the names of builtins do not say whether an image is read or written.
;! run k image2d(2x1,rgba,float):1,2,3,4,5,6,7,8 image2d(3x1,rgba,float) sampler(clamp_to_edge,nearest) image2d(5x1,r,float) int[1]
;! expect 1 5, 6, 7, 8, 0, 0, 0, 0, 1, 2, 3, 4
;! expect 4 235
target triple = "spir64"

@clamp = addrspace(2) constant i32 20

define internal spir_func void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to, i32 %sampler, i32 %x, i32 %place) noinline {
  %source = insertelement <2 x i32> zeroinitializer, i32 %x, i32 0
  %target = insertelement <2 x i32> zeroinitializer, i32 %place, i32 0
  %v = call spir_func <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1) %from, i32 %sampler, <2 x i32> %source)
  call spir_func void @_Z12write_imagef11ocl_image2dDv2_iDv4_f(ptr addrspace(1) %to, <2 x i32> %target, <4 x float> %v)
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %from, ptr addrspace(1) %to, i32 %sampler, ptr addrspace(1) %measured, ptr addrspace(1) %out) !kernel_arg_access_qual !0 {
  %clamp = load i32, ptr addrspace(2) @clamp
  call spir_func void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to, i32 %sampler, i32 7, i32 0)
  call spir_func void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to, i32 %clamp, i32 7, i32 1)
  call spir_func void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to, i32 18, i32 -3, i32 2)
  %a = call spir_func i32 @_Z15get_image_width11ocl_image2d(ptr addrspace(1) %from)
  %b = call spir_func i32 @_Z15get_image_width11ocl_image2d(ptr addrspace(1) %to)
  %c = call spir_func i32 @_Z15get_image_width11ocl_image2d(ptr addrspace(1) %measured)
  %hundreds = mul i32 %a, 100
  %tens = mul i32 %b, 10
  %part = add i32 %hundreds, %tens
  %widths = add i32 %part, %c
  store i32 %widths, ptr addrspace(1) %out
  ret void
}

declare spir_func i32 @_Z15get_image_width11ocl_image2d(ptr addrspace(1))
declare spir_func <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1), i32, <2 x i32>)
declare spir_func void @_Z12write_imagef11ocl_image2dDv2_iDv4_f(ptr addrspace(1), <2 x i32>, <4 x float>)

!0 = !{!"read_only", !"write_only", !"none", !"write_only", !"none"}
