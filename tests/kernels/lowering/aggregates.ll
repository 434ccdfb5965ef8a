; Structs and arrays as values: in memory, phis, selects, arguments and results.
; The expected values are those of the same IR on an x86-64 host.
target triple = "spir64-unknown-unknown"

%State = type { i32, [2 x i16], <{ i8, i64, [3 x i8] }>, {} }

define internal spir_func %State @advance(%State %old, {} %nothing) noinline {
  %count = extractvalue %State %old, 0
  %pair = extractvalue %State %old, 1
  %first = extractvalue [2 x i16] %pair, 0
  %second = extractvalue %State %old, 1, 1
  %wide = extractvalue %State %old, 2, 1
  %left = sub i32 %count, 1
  %sum = add i16 %first, %second
  %cube = mul i64 %wide, 1000003
  %a = insertvalue %State %old, i32 %left, 0
  %b = insertvalue %State %a, i16 %second, 1, 0
  %c = insertvalue %State %b, i16 %sum, 1, 1
  %new = insertvalue %State %c, i64 %cube, 2, 1
  ret %State %new
}

define internal spir_func {} @mark(ptr addrspace(1) %out) noinline {
  store %State { i32 7, [2 x i16] [i16 8, i16 9], <{ i8, i64, [3 x i8] }> zeroinitializer, {} poison },
        ptr addrspace(1) %out, align 4
  ret {} zeroinitializer
}

;! run loop uint[10]:0xaaaaaaaa uint[]:5,0x90008000,0x11223344,0x55667788,0x99aabbcc
;! expect 0 0, 0x5000, 0x72e02944, 0xcb8d21cc, 0x99aabbcc, 7, 0x90008, 0, 0, 0
define spir_kernel void @loop(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %start = load %State, ptr addrspace(1) %in, align 4
  %out1 = getelementptr %State, ptr addrspace(1) %out, i64 1
  %nothing = call spir_func {} @mark(ptr addrspace(1) %out1)
  br label %again
again:
  %old = phi %State [ %start, %entry ], [ %new, %again ]
  %new = call spir_func %State @advance(%State %old, {} %nothing)
  %left = extractvalue %State %new, 0
  %more = icmp ne i32 %left, 0
  br i1 %more, label %again, label %done
done:
  %sum = extractvalue %State %new, 1, 1
  %negative = icmp slt i16 %sum, 0
  %chosen = select i1 %negative, %State %old, %State %new
  store %State %chosen, ptr addrspace(1) %out, align 4
  ret void
}
