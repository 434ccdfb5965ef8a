;! error foreign-triple.ll.*x86_64-pc-linux-gnu
target triple = "x86_64-pc-linux-gnu"

define spir_kernel void @k() {
  ret void
}
