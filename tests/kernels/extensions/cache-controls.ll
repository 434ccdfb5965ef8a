;! tools 2026
;! case on
;! targets opencl3.0+SPV_INTEL_cache_controls
;! has OpExtension "SPV_INTEL_cache_controls"
;! has CacheControlLoadINTEL 0 Cached
;! has CacheControlStoreINTEL 1 WriteBack
;! case off
;! targets opencl3.0
;! lacks Cache|OpCopyObject
;! run k uint[1] uint[]:8
;! expect 0 8
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %cached = getelementptr i32, ptr addrspace(1) %in, i64 0, !spirv.Decorations !0
  %x = load i32, ptr addrspace(1) %cached
  store i32 %x, ptr addrspace(1) %out, !spirv.DecorationCacheControlINTEL !2
  ret void
}

!0 = !{!1}
!1 = !{i32 6442, i32 0, i32 1}
!2 = !{!3}
!3 = !{i32 6443, i32 1, i32 2, i32 1}
