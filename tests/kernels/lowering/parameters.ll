; A kernel's parameter may have a type that SPIR-V lacks. The host passes its bytes.
;! run sum uint[1] uint:0xff000001 uint:10,20,30,40,50,0,0,0 uint:300,4000
;! expect 0 4351
target triple = "spir64-unknown-unknown"

define spir_kernel void @sum(ptr addrspace(1) %out, i24 %narrow, <5 x i32> %odd, { i32, i32 } %pair) {
  %a = zext i24 %narrow to i32
  %b = extractelement <5 x i32> %odd, i32 4
  %c = extractvalue { i32, i32 } %pair, 0
  %d = extractvalue { i32, i32 } %pair, 1
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %total = add i32 %ab, %cd
  store i32 %total, ptr addrspace(1) %out
  ret void
}
