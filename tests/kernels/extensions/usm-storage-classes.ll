;! case on
;! targets opencl3.0+SPV_INTEL_usm_storage_classes
;! has OpExtension "SPV_INTEL_usm_storage_classes"
;! has OpTypePointer DeviceOnly
;! has OpTypePointer HostOnly
;! has OpPtrCastToCrossWorkgroup
;! case off
;! targets opencl vulkan
;! lacks Only|usm
;! run k uint[1] uint[]:8
;! expect 0 8
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(5) %device, ptr addrspace(6) %host) {
  %x = load i32, ptr addrspace(6) %host
  %global = addrspacecast ptr addrspace(5) %device to ptr addrspace(1)
  store i32 %x, ptr addrspace(1) %global
  ret void
}
