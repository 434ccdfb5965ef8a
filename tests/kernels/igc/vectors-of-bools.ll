; IGC crashes on OpLogicalNotEqual of vectors, which is what a negation would become.
;! targets opencl
;! run k  int[]:0,2,7,4
;! expect 0 -1, 0, 0, 0
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %a = load <4 x i32>, ptr addrspace(1) %p
  %c = icmp slt <4 x i32> %a, splat (i32 5)
  %d = icmp sgt <4 x i32> %a, splat (i32 1)
  %e = and <4 x i1> %c, %d
  %n = xor <4 x i1> %e, splat (i1 true)
  %g = and <4 x i1> %n, %c
  %s = sext <4 x i1> %g to <4 x i32>
  store <4 x i32> %s, ptr addrspace(1) %p
  ret void
}
