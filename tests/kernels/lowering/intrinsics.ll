; LLVM's integer intrinsics at a width below a word, one above two words, and on a vector of odd length.
; The expected values are those of the same IR on an x86-64 host.
target triple = "spir64-unknown-unknown"

;! run narrow uint[15] uint[6]:step(0x9eb779b0,0xdfca9c10)
;! expect 0 14, 0xd9eed, 9, 4, 0x488650, 0x8215c0, 0xb779b0, 0x800000, 0xffffff, 0x3563f0, 0x3563f0, 1, 0xc20857,
;!   0xde6c20, 0xffffff
define spir_kernel void @narrow(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr [1 x i32], ptr addrspace(1) %in, i64 1
  %x = load i24, ptr addrspace(1) %in, align 4
  %y = load i24, ptr addrspace(1) %second, align 4
  %small = lshr i24 %y, 9
  %ctpop = call i24 @llvm.ctpop(i24 %x)
  %out0 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 0
  store i24 %ctpop, ptr addrspace(1) %out0, align 4
  %bitreverse = call i24 @llvm.bitreverse(i24 %x)
  %out1 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 1
  store i24 %bitreverse, ptr addrspace(1) %out1, align 4
  %ctlz = call i24 @llvm.ctlz(i24 %small, i1 false)
  %out2 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 2
  store i24 %ctlz, ptr addrspace(1) %out2, align 4
  %cttz = call i24 @llvm.cttz(i24 %x, i1 false)
  %out3 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 3
  store i24 %cttz, ptr addrspace(1) %out3, align 4
  %abs = call i24 @llvm.abs(i24 %x, i1 false)
  %out4 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 4
  store i24 %abs, ptr addrspace(1) %out4, align 4
  %smin = call i24 @llvm.smin(i24 %x, i24 %y)
  %out5 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 5
  store i24 %smin, ptr addrspace(1) %out5, align 4
  %umax = call i24 @llvm.umax(i24 %x, i24 %y)
  %out6 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 6
  store i24 %umax, ptr addrspace(1) %out6, align 4
  %sadd.sat = call i24 @llvm.sadd.sat(i24 %x, i24 %y)
  %out7 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 7
  store i24 %sadd.sat, ptr addrspace(1) %out7, align 4
  %uadd.sat = call i24 @llvm.uadd.sat(i24 %x, i24 %y)
  %out8 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 8
  store i24 %uadd.sat, ptr addrspace(1) %out8, align 4
  %ssub.sat = call i24 @llvm.ssub.sat(i24 %x, i24 %y)
  %out9 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 9
  store i24 %ssub.sat, ptr addrspace(1) %out9, align 4
  %usub.sat = call i24 @llvm.usub.sat(i24 %x, i24 %y)
  %out10 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 10
  store i24 %usub.sat, ptr addrspace(1) %out10, align 4
  %scmp = call i24 @llvm.scmp(i24 %x, i24 %y)
  %out11 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 11
  store i24 %scmp, ptr addrspace(1) %out11, align 4
  %fshl = call i24 @llvm.fshl(i24 %x, i24 %y, i24 %small)
  %out12 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 12
  store i24 %fshl, ptr addrspace(1) %out12, align 4
  %fshr = call i24 @llvm.fshr(i24 %x, i24 %y, i24 %small)
  %out13 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 13
  store i24 %fshr, ptr addrspace(1) %out13, align 4
  %pair = call { i24, i1 } @llvm.smul.with.overflow(i24 %x, i24 %small)
  %overflow = extractvalue { i24, i1 } %pair, 1
  %mask = sext i1 %overflow to i24
  %out14 = getelementptr [1 x i32], ptr addrspace(1) %out, i64 14
  store i24 %mask, ptr addrspace(1) %out14, align 4
  ret void
}

;! run wide uint[48] uint[6]:step(0x9eb779b0,0xdfca9c10)
;! expect 0 39, 0, 0, 0x417e0b8d, 0xed7903a8, 0xd9e, 9, 0, 0, 4, 0, 0, 0x61488650, 0x817dea3f, 0x4e2f, 0x827ed0b1,
;!   0xb79ec015, 0xb079, 0x3e174de0, 0x1de1e9f0, 0x8600, 0x9eb779b0, 0x7e8215c0, 0xb1d0, 0, 0, 0x8000, 0xffffffff,
;!   0xffffffff, 0xffff, 0x60a02bd0, 0x60a02bd0, 0x2bd0, 0x60a02bd0, 0x60a02bd0, 0x2bd0, 1, 0, 0, 0xadde6c21,
;!   0xa0857027, 0x741f, 0xc0f85d37, 0x7787a7, 0xc218, 0xffffffff, 0xffffffff, 0xffff
define spir_kernel void @wide(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr [3 x i32], ptr addrspace(1) %in, i64 1
  %x = load i80, ptr addrspace(1) %in, align 4
  %y = load i80, ptr addrspace(1) %second, align 4
  %small = lshr i80 %y, 9
  %ctpop = call i80 @llvm.ctpop(i80 %x)
  %out0 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 0
  store i80 %ctpop, ptr addrspace(1) %out0, align 4
  %bitreverse = call i80 @llvm.bitreverse(i80 %x)
  %out1 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 1
  store i80 %bitreverse, ptr addrspace(1) %out1, align 4
  %ctlz = call i80 @llvm.ctlz(i80 %small, i1 false)
  %out2 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 2
  store i80 %ctlz, ptr addrspace(1) %out2, align 4
  %cttz = call i80 @llvm.cttz(i80 %x, i1 false)
  %out3 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 3
  store i80 %cttz, ptr addrspace(1) %out3, align 4
  %abs = call i80 @llvm.abs(i80 %x, i1 false)
  %out4 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 4
  store i80 %abs, ptr addrspace(1) %out4, align 4
  %bswap = call i80 @llvm.bswap(i80 %x)
  %out5 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 5
  store i80 %bswap, ptr addrspace(1) %out5, align 4
  %smin = call i80 @llvm.smin(i80 %x, i80 %y)
  %out6 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 6
  store i80 %smin, ptr addrspace(1) %out6, align 4
  %umax = call i80 @llvm.umax(i80 %x, i80 %y)
  %out7 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 7
  store i80 %umax, ptr addrspace(1) %out7, align 4
  %sadd.sat = call i80 @llvm.sadd.sat(i80 %x, i80 %y)
  %out8 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 8
  store i80 %sadd.sat, ptr addrspace(1) %out8, align 4
  %uadd.sat = call i80 @llvm.uadd.sat(i80 %x, i80 %y)
  %out9 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 9
  store i80 %uadd.sat, ptr addrspace(1) %out9, align 4
  %ssub.sat = call i80 @llvm.ssub.sat(i80 %x, i80 %y)
  %out10 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 10
  store i80 %ssub.sat, ptr addrspace(1) %out10, align 4
  %usub.sat = call i80 @llvm.usub.sat(i80 %x, i80 %y)
  %out11 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 11
  store i80 %usub.sat, ptr addrspace(1) %out11, align 4
  %scmp = call i80 @llvm.scmp(i80 %x, i80 %y)
  %out12 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 12
  store i80 %scmp, ptr addrspace(1) %out12, align 4
  %fshl = call i80 @llvm.fshl(i80 %x, i80 %y, i80 %small)
  %out13 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 13
  store i80 %fshl, ptr addrspace(1) %out13, align 4
  %fshr = call i80 @llvm.fshr(i80 %x, i80 %y, i80 %small)
  %out14 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 14
  store i80 %fshr, ptr addrspace(1) %out14, align 4
  %pair = call { i80, i1 } @llvm.smul.with.overflow(i80 %x, i80 %small)
  %overflow = extractvalue { i80, i1 } %pair, 1
  %mask = sext i1 %overflow to i80
  %out15 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 15
  store i80 %mask, ptr addrspace(1) %out15, align 4
  ret void
}

;! run vector uint[48] uint[6]:step(0x9eb779b0,0xdfca9c10)
;! expect 0 0xb0008, 0x80005, 7, 0xed790d9e, 0x417e03a8, 0xb8d, 0xb000a, 0xc0009, 9, 4, 0x10006, 4, 0x614979b0,
;!   0x7e8215c0, 0x4e30, 0xb79eb079, 0x827ec015, 0xd0b1, 0x9eb74de0, 0x1de1e9f0, 0x8600, 0x9eb779b0, 0x7e82e9f0,
;!   0xb1d0, 0xdcce7fff, 0x7fffffb0, 0x8000, 0xdccec790, 0x9c63ffb0, 0xffff, 0x80002bd0, 0x60a12bd0, 0x2bd0,
;!   0x60a02bd0, 0x60a10000, 0x2bd0, 0xffff0001, 0x10001, 1, 0x9f0b6c13, 0x87785c0e, 0x8e84, 0x3d6ec137, 0xfa080e9f,
;!   0x10c0, 0xffffffff, 0xffffffff, 0xffff
define spir_kernel void @vector(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %second = getelementptr [3 x i32], ptr addrspace(1) %in, i64 1
  %x = load <5 x i16>, ptr addrspace(1) %in, align 4
  %y = load <5 x i16>, ptr addrspace(1) %second, align 4
  %small = lshr <5 x i16> %y, splat (i16 9)
  %ctpop = call <5 x i16> @llvm.ctpop(<5 x i16> %x)
  %out0 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 0
  store <5 x i16> %ctpop, ptr addrspace(1) %out0, align 4
  %bitreverse = call <5 x i16> @llvm.bitreverse(<5 x i16> %x)
  %out1 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 1
  store <5 x i16> %bitreverse, ptr addrspace(1) %out1, align 4
  %ctlz = call <5 x i16> @llvm.ctlz(<5 x i16> %small, i1 false)
  %out2 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 2
  store <5 x i16> %ctlz, ptr addrspace(1) %out2, align 4
  %cttz = call <5 x i16> @llvm.cttz(<5 x i16> %x, i1 false)
  %out3 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 3
  store <5 x i16> %cttz, ptr addrspace(1) %out3, align 4
  %abs = call <5 x i16> @llvm.abs(<5 x i16> %x, i1 false)
  %out4 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 4
  store <5 x i16> %abs, ptr addrspace(1) %out4, align 4
  %bswap = call <5 x i16> @llvm.bswap(<5 x i16> %x)
  %out5 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 5
  store <5 x i16> %bswap, ptr addrspace(1) %out5, align 4
  %smin = call <5 x i16> @llvm.smin(<5 x i16> %x, <5 x i16> %y)
  %out6 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 6
  store <5 x i16> %smin, ptr addrspace(1) %out6, align 4
  %umax = call <5 x i16> @llvm.umax(<5 x i16> %x, <5 x i16> %y)
  %out7 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 7
  store <5 x i16> %umax, ptr addrspace(1) %out7, align 4
  %sadd.sat = call <5 x i16> @llvm.sadd.sat(<5 x i16> %x, <5 x i16> %y)
  %out8 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 8
  store <5 x i16> %sadd.sat, ptr addrspace(1) %out8, align 4
  %uadd.sat = call <5 x i16> @llvm.uadd.sat(<5 x i16> %x, <5 x i16> %y)
  %out9 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 9
  store <5 x i16> %uadd.sat, ptr addrspace(1) %out9, align 4
  %ssub.sat = call <5 x i16> @llvm.ssub.sat(<5 x i16> %x, <5 x i16> %y)
  %out10 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 10
  store <5 x i16> %ssub.sat, ptr addrspace(1) %out10, align 4
  %usub.sat = call <5 x i16> @llvm.usub.sat(<5 x i16> %x, <5 x i16> %y)
  %out11 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 11
  store <5 x i16> %usub.sat, ptr addrspace(1) %out11, align 4
  %scmp = call <5 x i16> @llvm.scmp(<5 x i16> %x, <5 x i16> %y)
  %out12 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 12
  store <5 x i16> %scmp, ptr addrspace(1) %out12, align 4
  %fshl = call <5 x i16> @llvm.fshl(<5 x i16> %x, <5 x i16> %y, <5 x i16> %small)
  %out13 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 13
  store <5 x i16> %fshl, ptr addrspace(1) %out13, align 4
  %fshr = call <5 x i16> @llvm.fshr(<5 x i16> %x, <5 x i16> %y, <5 x i16> %small)
  %out14 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 14
  store <5 x i16> %fshr, ptr addrspace(1) %out14, align 4
  %pair = call { <5 x i16>, <5 x i1> } @llvm.smul.with.overflow(<5 x i16> %x, <5 x i16> %small)
  %overflow = extractvalue { <5 x i16>, <5 x i1> } %pair, 1
  %mask = sext <5 x i1> %overflow to <5 x i16>
  %out15 = getelementptr [3 x i32], ptr addrspace(1) %out, i64 15
  store <5 x i16> %mask, ptr addrspace(1) %out15, align 4
  ret void
}
