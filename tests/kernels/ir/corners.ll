; Forms that other front ends and optimisers write, and clang's OpenCL C does not.
;! run bools uint[3] 4294967295
;! expect 0 1, 1, 1
;! run addresses --global 1,2 uint[]:10,11,12,13,0,0 1
;! expect 0 10, 11, 7, 13, 11, 10
;! run checked --global 4 uint[4] 2
;! expect 0 1, 1, 0, 0
;! run counts --global 8 --local 4 uint[8]
;! expect 0 4
target triple = "spir64"

@flag = addrspace(10) global i1 true
@pair = addrspace(10) global { i32, i1 } { i32 5, i1 true }
@count = internal addrspace(3) global i32 0
@__spirv_BuiltInGlobalInvocationId = external addrspace(7) constant <3 x i64>

define spir_kernel void @bools(ptr addrspace(1) %out, i32 %x) {
  %slot = alloca { i32, i1 }
  %sum = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %x, i32 5)
  store { i32, i1 } %sum, ptr %slot
  %carry = getelementptr i8, ptr %slot, i64 4
  %byte = load i8, ptr %carry
  store i8 %byte, ptr addrspace(1) %out
  %flag = load volatile i1, ptr addrspace(10) @flag
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i1 %flag, ptr addrspace(1) %out1
  %second = load volatile i1, ptr addrspace(10) getelementptr (i8, ptr addrspace(10) @pair, i64 4)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i1 %second, ptr addrspace(1) %out2
  ret void
}

define spir_kernel void @addresses(ptr addrspace(1) %out, i32 %one) {
  %ids = addrspacecast ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId to ptr addrspace(4)
  %at = getelementptr i8, ptr addrspace(4) %ids, i64 8
  %y = load i64, ptr addrspace(4) %at
  %first = icmp eq i64 %y, 0
  br i1 %first, label %lane, label %gather
lane:
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %lone = getelementptr <1 x i32>, ptr addrspace(1) %out1, i32 %one, i32 0
  store i32 7, ptr addrspace(1) %lone
  ret void
gather:
  %from = getelementptr i32, ptr addrspace(1) %out, <3 x i64> <i64 0, i64 1, i64 3>
  %to = getelementptr i32, ptr addrspace(1) %out, <3 x i64> <i64 5, i64 4, i64 3>
  %v = call <3 x i32> @llvm.masked.gather.v3i32.v3p1(<3 x ptr addrspace(1)> %from, i32 4, <3 x i1> <i1 1, i1 1, i1 0>, <3 x i32> zeroinitializer)
  call void @llvm.masked.scatter.v3i32.v3p1(<3 x i32> %v, <3 x ptr addrspace(1)> %to, i32 4, <3 x i1> <i1 1, i1 1, i1 0>)
  ret void
}

define spir_kernel void @checked(ptr addrspace(1) %out, i32 %length) {
  %id = load i64, ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId
  %limit = zext i32 %length to i64
  %inside = icmp ult i64 %id, %limit
  br i1 %inside, label %write, label %panic
panic:
  call void @llvm.trap()
  unreachable
write:
  %p = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 1, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @counts(ptr addrspace(1) %out) {
  %id = load i64, ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId
  %old = atomicrmw add ptr addrspace(3) @count, i32 1 syncscope("workgroup") monotonic
  call spir_func void @_Z7barrierj(i32 1)
  %total = load i32, ptr addrspace(3) @count
  %p = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %total, ptr addrspace(1) %p
  ret void
}

declare spir_func void @_Z7barrierj(i32) convergent
declare <3 x i32> @llvm.masked.gather.v3i32.v3p1(<3 x ptr addrspace(1)>, i32, <3 x i1>, <3 x i32>)
declare void @llvm.masked.scatter.v3i32.v3p1(<3 x i32>, <3 x ptr addrspace(1)>, i32, <3 x i1>)
