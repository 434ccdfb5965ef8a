; Double and half keep the exact form under afn, and so does float without it.
;! targets opencl
;! has %double %\S+ sqrt %
;! has %half %\S+ sqrt %
;! has %float %\S+ sqrt %
;! lacks native_
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %d, ptr addrspace(1) %h, ptr addrspace(1) %f) {
  %x = load double, ptr addrspace(1) %d
  %rx = call afn double @llvm.sqrt.f64(double %x)
  store double %rx, ptr addrspace(1) %d
  %y = load half, ptr addrspace(1) %h
  %ry = call afn half @llvm.sqrt.f16(half %y)
  store half %ry, ptr addrspace(1) %h
  %z = load float, ptr addrspace(1) %f
  %rz = call float @llvm.sqrt.f32(float %z)
  store float %rz, ptr addrspace(1) %f
  ret void
}
