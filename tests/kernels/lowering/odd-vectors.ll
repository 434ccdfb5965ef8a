; Vectors of odd lengths, of odd integers, of i1 and of pointers.
; The expected values are those of the same IR on an x86-64 host.
target triple = "spir64-unknown-unknown"

;! run lengths uint[16]:0xaaaaaaaa uint[20]:step(3,1000003)
;! expect 0 0x112a8b9, 3, 0x9b3755b1, 0x9b3755b1, 0xd55c2b24, 0x4c4b52, 0x4c4b52, 0xaaaaaaaa, 0xc0000000, 0xc8f42460,
;!   0xc9742450, 0xc9b71b30, 0xc9f42440, 0xaaaaaaaa, 0xaaaaaaaa, 0xaaaaaaaa
define spir_kernel void @lengths(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <19 x i32>, ptr addrspace(1) %in, align 4
  %lane = load i32, ptr addrspace(1) %in
  %far = mul i32 %lane, 6
  %square = mul <19 x i32> %x, %x
  %picked = extractelement <19 x i32> %square, i32 %far
  %seven = shufflevector <19 x i32> %x, <19 x i32> %square,
                         <7 x i32> <i32 18, i32 0, i32 37, i32 16, i32 20, i32 5, i32 5>
  %changed = insertelement <7 x i32> %seven, i32 %picked, i32 %lane
  store <7 x i32> %changed, ptr addrspace(1) %out, align 4
  %five = load <5 x i32>, ptr addrspace(1) %in, align 4
  %real = uitofp <5 x i32> %five to <5 x float>
  %half = fmul <5 x float> %real, splat (float -0.5)
  %floor = call <5 x float> @llvm.floor.v5f32(<5 x float> %half)
  %out8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store <5 x float> %floor, ptr addrspace(1) %out8, align 4
  ret void
}

;! run casts uint[12]:0xaaaaaaaa uint[8]:step(0x9e3779b9,0x7f4a7c15)
;! expect 0 0xf3d6f177, 0x5f00dfc, 0x2db0e2b, 0x392ffff, 0xf5acfc83, 0xf297fcd3, 0xaaaaaaaa, 0x9a9568eb, 0xaaaaaa5b,
;!   0xaaaaaaaa, 0xaac88647, 0xaaaaaaaa
define spir_kernel void @casts(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %longs = load <3 x i64>, ptr addrspace(1) %in, align 4
  %triples = bitcast <3 x i64> %longs to <8 x i24>
  %sums = add <8 x i24> %triples, splat (i24 8000000)
  %shorts = bitcast <8 x i24> %sums to <12 x i16>
  %shifted = ashr <12 x i16> %shorts, splat (i16 3)
  %words = bitcast <12 x i16> %shifted to <6 x i32>
  store <6 x i32> %words, ptr addrspace(1) %out, align 4
  %packed = load <8 x i5>, ptr addrspace(1) %in, align 4
  %tripled = mul <8 x i5> %packed, splat (i5 3)
  %out7 = getelementptr i32, ptr addrspace(1) %out, i64 7
  store <8 x i5> %tripled, ptr addrspace(1) %out7, align 4
  %bytes = load <3 x i8>, ptr addrspace(1) %in, align 4
  %whole = bitcast <3 x i8> %bytes to i24
  %negated = sub i24 0, %whole
  %out10 = getelementptr i32, ptr addrspace(1) %out, i64 10
  store i24 %negated, ptr addrspace(1) %out10, align 4
  ret void
}

;! run masks uint[8] uint[8]:step(0x9e3779b9,0x7f4a7c15)
;! expect 0 0x5f44c0, 0xffffffff, 0x11111111, 0x1d811111, 0x11cc1111, 0x11161111, 0x9b616a0d, 0x11ab1122
define spir_kernel void @masks(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %bytes = load <24 x i8>, ptr addrspace(1) %in, align 4
  %negative = icmp slt <24 x i8> %bytes, zeroinitializer
  %stored = load <24 x i1>, ptr addrspace(1) %in, align 4
  %differ = xor <24 x i1> %negative, %stored
  store <24 x i1> %differ, ptr addrspace(1) %out, align 4
  %any = call i1 @llvm.vector.reduce.or.v24i1(<24 x i1> %differ)
  %all = call i1 @llvm.vector.reduce.and.v24i1(<24 x i1> %differ)
  %some = xor i1 %any, %all
  %flag = sext i1 %some to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %flag, ptr addrspace(1) %out1
  %chosen = select <24 x i1> %differ, <24 x i8> %bytes, <24 x i8> splat (i8 17)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store <24 x i8> %chosen, ptr addrspace(1) %out2, align 4
  ret void
}

;! run pointers uint[2] uint[]:3,1,50,60
;! expect 0 60, 50
define spir_kernel void @pointers(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %indexes = load <2 x i32>, ptr addrspace(1) %in, align 4
  %addresses = getelementptr i32, ptr addrspace(1) %in, <2 x i32> %indexes
  %far = icmp ugt <2 x i32> %indexes, splat (i32 2)
  %others = getelementptr i32, <2 x ptr addrspace(1)> %addresses, i64 1
  %chosen = select <2 x i1> %far, <2 x ptr addrspace(1)> %addresses, <2 x ptr addrspace(1)> %others
  %first = extractelement <2 x ptr addrspace(1)> %chosen, i32 0
  %second = extractelement <2 x ptr addrspace(1)> %chosen, i32 1
  %x = load i32, ptr addrspace(1) %first
  %y = load i32, ptr addrspace(1) %second
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %x, ptr addrspace(1) %out
  store i32 %y, ptr addrspace(1) %out1
  ret void
}

; LLVM's vectoriser makes this of a loop that ends early.
;! run search uint[2] uint[]:0,0,9,5
;! expect 0 2, 4
define spir_kernel void @search(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <4 x i32>, ptr addrspace(1) %in, align 4
  %none = icmp eq <4 x i32> %x, splat (i32 1)
  %first = call i32 @llvm.experimental.cttz.elts(<4 x i32> %x, i1 true)
  %end = call i32 @llvm.experimental.cttz.elts(<4 x i1> %none, i1 false)
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %first, ptr addrspace(1) %out
  store i32 %end, ptr addrspace(1) %out1
  ret void
}
