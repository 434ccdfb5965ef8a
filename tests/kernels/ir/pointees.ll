; Pointees come from byval, mangled names and uses. The metadata, which is wrong throughout, plays no part.
;! targets opencl
;! case types
;! options -cl-kernel-arg-info
;! has %stored = OpFunctionParameter %_ptr_CrossWorkgroup_uint
;! has %unused = OpFunctionParameter %_ptr_CrossWorkgroup_uchar
;! has %loaded = OpFunctionParameter %_ptr_CrossWorkgroup_float
;! has %counted = OpFunctionParameter %_ptr_CrossWorkgroup_uint
;! has %pair = OpFunctionParameter %_ptr_Function__struct
;! has OpBitcast %_ptr_CrossWorkgroup_\w+ %mixed
;! case executed
;! run k uint[1] uint[1] float[]:1,2 uint[]:4 uint:3,5 uint[2]
;! expect 0 5
;! expect 3 5
;! expect 5 0x40000000, 7
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %stored, ptr addrspace(1) %unused, ptr addrspace(1) %loaded,
                           ptr addrspace(1) %counted, ptr byval({i32, i32}) %pair, ptr addrspace(1) %mixed)
    !kernel_arg_type !0 {
  %second = getelementptr i32, ptr %pair, i64 1
  %x = load i32, ptr %second
  store i32 %x, ptr addrspace(1) %stored
  %v = call spir_func <2 x float> @_Z6vload2mPU3AS1Kf(i64 0, ptr addrspace(1) %loaded)
  %old = call spir_func i32 @_Z10atomic_incPU3AS1Vj(ptr addrspace(1) %counted)
  %y = extractelement <2 x float> %v, i32 1
  store float %y, ptr addrspace(1) %mixed
  %next = getelementptr i8, ptr addrspace(1) %mixed, i64 4
  store i16 7, ptr addrspace(1) %next
  ret void
}

declare spir_func <2 x float> @_Z6vload2mPU3AS1Kf(i64, ptr addrspace(1))
declare spir_func i32 @_Z10atomic_incPU3AS1Vj(ptr addrspace(1))

!0 = !{!"double*", !"long*", !"short*", !"half*", !"int", !"image2d_t"}
