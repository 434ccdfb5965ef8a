; Another module relies on the aggregates in the signature of an export or an import, so they stay.
;! options -create-library
;! targets opencl
;! has (?s)(%\w+) = OpTypeStruct %uint %_arr_float\w+\n.* = OpTypeFunction \1 \1\n
target triple = "spir64-unknown-unknown"

%Pair = type { i32, [2 x float] }

declare spir_func %Pair @imported(%Pair)

define spir_func %Pair @exported(%Pair %old) {
  %changed = insertvalue %Pair %old, float 1.0, 1, 0
  %result = call spir_func %Pair @imported(%Pair %changed)
  %new = insertvalue %Pair %result, i32 5, 0
  ret %Pair %new
}
