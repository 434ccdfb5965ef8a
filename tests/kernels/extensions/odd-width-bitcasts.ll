; The extension gives scalars of any width, but no vectors of them.
;! tools 2026
;! targets opencl3.0+all+SPV_INTEL_arbitrary_precision_integers
;! has OpTypeInt 24
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %bytes = load <18 x i8>, ptr addrspace(1) %in
  %odd = bitcast <18 x i8> %bytes to <6 x i24>
  %twice = add <6 x i24> %odd, %odd
  %shorts = bitcast <6 x i24> %twice to <9 x i16>
  store <9 x i16> %shorts, ptr addrspace(1) %out
  ret void
}
