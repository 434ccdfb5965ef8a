;! case split
;! lacks OpTypeVector %float 5|VectorAny
;! run k float[]:1,4,9,16,25,36,49,64
;! expect 0 1, 2, 3, 4, 5, 36, 49, 64 ulp=3
;! case whole-needs-no-validate
;! targets opencl3.0+SPV_INTEL_vector_compute
;! error --no-validate
;! case whole
;! targets opencl3.0+SPV_INTEL_vector_compute
;! options --no-validate
;! has OpCapability VectorAnyINTEL
;! has OpExtension "SPV_INTEL_vector_compute"
;! has OpExtInst %v5float %\S+ sqrt
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load <5 x float>, ptr addrspace(1) %p, align 4
  %root = call <5 x float> @llvm.sqrt.v5f32(<5 x float> %x)
  store <5 x float> %root, ptr addrspace(1) %p, align 4
  ret void
}
