;! error two different values of LocalSize
target triple = "spir64"

define spir_kernel void @k() !reqd_work_group_size !{i32 1, i32 1, i32 1} {
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @k, i32 17, i32 2, i32 1, i32 1}
