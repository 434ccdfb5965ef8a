; Atomics on bytes and shorts leave their neighbours alone, and lose no update.
;! run k --global 64 --local 16 uchar[]:1,250,3,4,0,0,7,8,9,10,11,12
;! expect 0 1, 58, 3, 77, 0, 4, 7, 5, 4, 10, 11, 12
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %p1 = getelementptr i8, ptr addrspace(1) %p, i64 1
  %p3 = getelementptr i8, ptr addrspace(1) %p, i64 3
  %p4 = getelementptr i8, ptr addrspace(1) %p, i64 4
  %p7 = getelementptr i8, ptr addrspace(1) %p, i64 7
  %p8 = getelementptr i8, ptr addrspace(1) %p, i64 8
  %a = atomicrmw add ptr addrspace(1) %p1, i8 1 monotonic
  %b = atomicrmw add ptr addrspace(1) %p4, i16 16 monotonic
  %c = atomicrmw umin ptr addrspace(1) %p7, i8 5 monotonic
  %swap = cmpxchg ptr addrspace(1) %p3, i8 4, i8 77 monotonic monotonic
  %won = extractvalue { i8, i1 } %swap, 1
  br i1 %won, label %winner, label %done
winner:
  %old = extractvalue { i8, i1 } %swap, 0
  %one = load atomic i8, ptr addrspace(1) %p monotonic, align 1
  %product = mul i8 %old, %one
  store atomic i8 %product, ptr addrspace(1) %p8 monotonic, align 1
  br label %done
done:
  ret void
}
