; LLVM's own atomic instructions, those without a SPIR-V twin among them.
;! run k --global 8 --local 4 uint[]:0,0xff,0,5,0,100
;! expect 0 28, 0xff, 2, 6, 1, 92
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %long = call spir_func i64 @_Z13get_global_idj(i32 0)
  %id = trunc i64 %long to i32
  %p1 = getelementptr i32, ptr addrspace(1) %p, i64 1
  %p2 = getelementptr i32, ptr addrspace(1) %p, i64 2
  %p3 = getelementptr i32, ptr addrspace(1) %p, i64 3
  %p4 = getelementptr i32, ptr addrspace(1) %p, i64 4
  %p5 = getelementptr i32, ptr addrspace(1) %p, i64 5
  %a = atomicrmw add ptr addrspace(1) %p, i32 %id monotonic
  %b = atomicrmw nand ptr addrspace(1) %p1, i32 -1 monotonic
  %c = atomicrmw uinc_wrap ptr addrspace(1) %p2, i32 2 monotonic
  %d = cmpxchg ptr addrspace(1) %p3, i32 5, i32 6 acq_rel monotonic
  %won = extractvalue {i32, i1} %d, 1
  %count = zext i1 %won to i32
  fence syncscope("workgroup") acq_rel
  %e = atomicrmw add ptr addrspace(1) %p4, i32 %count seq_cst
  %f = atomicrmw udec_wrap ptr addrspace(1) %p5, i32 200 monotonic
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
