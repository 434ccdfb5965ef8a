; LLVM's frem is C's fmod: exact, and with the sign of the dividend.
;! run remainder  float[4]  float[]:1e30,-7.5,5,inf  float[]:7,2,inf,1
;! expect out 1, -1.5, 5, nan
target triple = "spir64"

define spir_kernel void @remainder(ptr addrspace(1) %out, ptr addrspace(1) %dividends, ptr addrspace(1) %divisors) {
  %x = load <4 x float>, ptr addrspace(1) %dividends
  %y = load <4 x float>, ptr addrspace(1) %divisors
  %r = frem <4 x float> %x, %y
  store <4 x float> %r, ptr addrspace(1) %out
  ret void
}
