; Integers of odd and large widths. The expected values are those of the same IR on an x86-64 host, except that
; the float too large for its type is infinite, as the language reference has it.
target triple = "spir64-unknown-unknown"

; A store of three bytes leaves the fourth alone, and the bits above a narrow sum are not seen.
;! run narrow uint[8]:0xaaaaaaaa uint[]:0xfff00123,0x00a00fff
;! expect 0 0xaa901122, 0xaa1494bb, 0xaafffd7a, 0xaafc8089, 0xaa000001, 0x84aaaaaa, 0xf1036588, 0xaaaa0030
define spir_kernel void @narrow(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %x = load i24, ptr addrspace(1) %in, align 4
  %y = load i24, ptr addrspace(1) %in1, align 4
  %sum = add i24 %x, %y
  %quotient = udiv i24 %sum, 7
  %remainder = srem i24 %sum, 1000
  %shifted = ashr i24 %sum, 5
  %below = icmp ult i24 %sum, %x
  %flag = zext i1 %below to i24
  %long = sext i24 %sum to i56
  %square = mul i56 %long, %long
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  %unaligned = getelementptr i8, ptr addrspace(1) %out, i64 23
  store i24 %sum, ptr addrspace(1) %out, align 4
  store i24 %quotient, ptr addrspace(1) %out1, align 4
  store i24 %remainder, ptr addrspace(1) %out2, align 4
  store i24 %shifted, ptr addrspace(1) %out3, align 4
  store i24 %flag, ptr addrspace(1) %out4, align 4
  store i56 %square, ptr addrspace(1) %unaligned, align 1
  ret void
}

;! run wide uint[32] uint[16]:step(0x9e3779b9,0x7f4a7c15)
;! expect 0 0x63432919, 0x37096094, 0x4f162dfb, 0xf12ac3be, 0xf417a446, 0x9d9e0204, 98, 0, 0x8bed3de7, 0x5f556363,
;!   0x22660bf, 0xfffffffa, 0xffffffff, 0xffffffff, 0xff, 0, 0xe3e3ea35, 0x33aa4280, 0x5ad6, 0, 0, 0, 0, 0,
;!   0x6774a59f, 0xe82a2989, 0x68dfad74, 0x260424d1, 0xa54ea0e8, 0x24991cfb, 18, 0
define spir_kernel void @wide(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %in1 = getelementptr [8 x i32], ptr addrspace(1) %in, i64 1
  %x = load i200, ptr addrspace(1) %in, align 4
  %y = load i200, ptr addrspace(1) %in1, align 4
  %amount = and i200 %y, 127
  %product = mul i200 %x, %y
  %divisor = ashr i200 %y, %amount
  %quotient = sdiv i200 %product, %divisor
  %remainder = urem i200 %x, 1000000000000000000000007
  %left = shl i200 %x, %amount
  %difference = sub i200 %left, %y
  %out1 = getelementptr [8 x i32], ptr addrspace(1) %out, i64 1
  %out2 = getelementptr [8 x i32], ptr addrspace(1) %out, i64 2
  %out3 = getelementptr [8 x i32], ptr addrspace(1) %out, i64 3
  store i200 %product, ptr addrspace(1) %out, align 4
  store i200 %quotient, ptr addrspace(1) %out1, align 4
  store i200 %remainder, ptr addrspace(1) %out2, align 4
  store i200 %difference, ptr addrspace(1) %out3, align 4
  ret void
}

; 2^100 + 2^76 lies halfway between two floats. One more is past halfway, and 2^135 is past all floats.
;! run floats uint[13] uint[]:0,0,0x1000,16,0,0xf1800001
;! expect 0 0x71800000, 0xf1800001, 0x7f800000, 0, 0, 0, 0xffffe000, 0xffffffef, 0, 0, 0x80, 0, 0xffffff
define spir_kernel void @floats(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %in5 = getelementptr i32, ptr addrspace(1) %in, i64 5
  %tie = load i160, ptr addrspace(1) %in, align 4
  %real = load float, ptr addrspace(1) %in5
  %past = add i160 %tie, 1
  %negative = sub i160 0, %past
  %huge = shl i160 %tie, 35
  %down = uitofp i160 %tie to float
  %up = sitofp i160 %negative to float
  %infinite = uitofp i160 %huge to float
  %whole = fptosi float %real to i128
  %clamped = call i72 @llvm.fptosi.sat.i72.f32(float %real)
  %small = call i24 @llvm.fptoui.sat.i24.f32(float %infinite)
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  %out8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  %out12 = getelementptr i32, ptr addrspace(1) %out, i64 12
  store float %down, ptr addrspace(1) %out
  store float %up, ptr addrspace(1) %out1
  store float %infinite, ptr addrspace(1) %out2
  store i128 %whole, ptr addrspace(1) %out4, align 4
  store i72 %clamped, ptr addrspace(1) %out8, align 4
  store i24 %small, ptr addrspace(1) %out12, align 4
  ret void
}

; The labels differ only above the lowest word. The two arguments have too many limbs to be parameters.
;! run control uint[2] uint[]:5,0,1
;! expect 0 3, 0x3ffffff
define spir_kernel void @control(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %stored = load i96, ptr addrspace(1) %in, align 4
  %key = trunc i96 %stored to i65
  switch i65 %key, label %join [ i65 5, label %low
                                 i65 18446744073709551621, label %high ]
low:
  br label %join
high:
  br label %join
join:
  %choice = phi i32 [ 1, %entry ], [ 2, %low ], [ 3, %high ]
  store i32 %choice, ptr addrspace(1) %out
  %big = zext i65 %key to i4096
  %difference = call spir_func i4096 @subtract(i4096 7, i4096 %big)
  %top = lshr i4096 %difference, 4070
  %word = trunc i4096 %top to i32
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %word, ptr addrspace(1) %out1
  ret void
}

define internal spir_func i4096 @subtract(i4096 %x, i4096 %y) noinline {
  %difference = sub i4096 %x, %y
  ret i4096 %difference
}
