; A return ends only its own work-item, also where the driver does not optimise.
;! options -cl-opt-disable
;! run k --global 4 --local 4  int[4]
;! expect 0 7, 5, 7, 7
target triple = "spir64-unknown-unknown"
declare spir_func i64 @_Z13get_global_idj(i32)
define spir_kernel void @k(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr i32, ptr addrspace(1) %out, i64 %id
  %c = icmp eq i64 %id, 1
  br i1 %c, label %a, label %b
a:
  store i32 5, ptr addrspace(1) %p
  ret void
b:
  store i32 7, ptr addrspace(1) %p
  ret void
}
