; The intrinsics of LLVM's SPIR-V target.
;! llvm 22
;! targets opencl vulkan-all
;! unfit pocl
;! run ids --global 6,2 --local 3,2 uint[5]
;! expect 0 6, 3, 2, 1, 25
;! run lanes --global 4 --local 4 uint[6]
;! expect 0 10, 12, 2, 1, -1, 13
;! run maths int[3] 7 1.5
;! expect 0 0, 5, 26
target triple = "spirv64"

@shared = internal addrspace(3) global i32 undef

; The first work-item of the last group reads what the last one wrote.
define spir_kernel void @ids(ptr addrspace(1) %out) {
  %flat = call i32 @llvm.spv.flattened.thread.id.in.group()
  %x = call i32 @llvm.spv.thread.id.i32(i32 0)
  %is_last = icmp eq i32 %flat, 5
  br i1 %is_last, label %write, label %wait
write:
  %square = mul i32 %x, %x
  store i32 %square, ptr addrspace(3) @shared
  br label %wait
wait:
  call void @llvm.spv.group.memory.barrier.with.group.sync()
  %group = call i32 @llvm.spv.group.id.i32(i32 0)
  %reports = icmp ugt i32 %group, %flat
  br i1 %reports, label %report, label %end
report:
  %size = call i32 @llvm.spv.global.size.i32(i32 0)
  %wide = call i64 @llvm.spv.workgroup.size.i64(i32 0)
  %local = trunc i64 %wide to i32
  %groups = call i32 @llvm.spv.num.workgroups.i32(i32 0)
  %beyond = call i32 @llvm.spv.workgroup.size.i32(i32 3)
  %seen = load i32, ptr addrspace(3) @shared
  %to0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %size, ptr addrspace(1) %to0
  %to1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %local, ptr addrspace(1) %to1
  %to2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %groups, ptr addrspace(1) %to2
  %to3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %beyond, ptr addrspace(1) %to3
  %to4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %seen, ptr addrspace(1) %to4
  br label %end
end:
  ret void
}

define spir_kernel void @lanes(ptr addrspace(1) %out) {
  %lane = call i32 @llvm.spv.subgroup.local.invocation.id()
  %is_odd = trunc i32 %lane to i1
  %mask = call <4 x i32> @llvm.spv.wave.ballot(i1 %is_odd)
  %ballot = extractelement <4 x i32> %mask, i32 0
  %own = add i32 %lane, 10
  %read = call i32 @llvm.spv.wave.readlane.i32(i32 %own, i32 2)
  %count = call i32 @llvm.spv.wave.active.countbits(i1 %is_odd)
  %some = call i1 @llvm.spv.wave.any(i1 %is_odd)
  %any = zext i1 %some to i32
  %less = sub i32 %lane, 1
  %unsigned = call i32 @llvm.spv.wave.reduce.umax.i32(i32 %less)
  %signed = call i32 @llvm.spv.wave.reduce.max.i32(i32 %less)
  %shifted = add i32 %signed, 11
  %to0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %ballot, ptr addrspace(1) %to0
  %to1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %read, ptr addrspace(1) %to1
  %to2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %count, ptr addrspace(1) %to2
  %to3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %any, ptr addrspace(1) %to3
  %to4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %unsigned, ptr addrspace(1) %to4
  %to5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %shifted, ptr addrspace(1) %to5
  ret void
}

define spir_kernel void @maths(ptr addrspace(1) %out, i32 %n, float %x) {
  %negative = sub i32 0, %n
  %signed = call i32 @llvm.spv.sclamp.i32(i32 %negative, i32 0, i32 5)
  %unsigned = call i32 @llvm.spv.uclamp.i32(i32 %negative, i32 0, i32 5)
  %mixed = call float @llvm.spv.lerp.f32(float 0.0, float 2.0, float 0.5)
  %scaled = fmul float %mixed, %x
  %one = fptosi float %scaled to i32
  %first = insertelement <2 x i32> poison, i32 %n, i32 0
  %pair = insertelement <2 x i32> %first, i32 %one, i32 1
  %dot = call i32 @llvm.spv.sdot.v2i32(<2 x i32> %pair, <2 x i32> <i32 3, i32 5>)
  %to0 = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %signed, ptr addrspace(1) %to0
  %to1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %unsigned, ptr addrspace(1) %to1
  %to2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %dot, ptr addrspace(1) %to2
  ret void
}
