// SPIR-V's instructions on composites and memory, called by name.
//! targets opencl vulkan1.3+all
//! modes default
//! run composites  int[9]  int[]:1,2
//! expect out 1,2,7,1, 2,2,9,7, 8
#define DECLARE __attribute__((overloadable))
int4 DECLARE __spirv_CompositeConstruct(int2, int, int);
int DECLARE __spirv_CompositeExtract(int4, int);
int4 DECLARE __spirv_CompositeInsert(int, int4, int);
int4 DECLARE __spirv_VectorShuffle(int2, int4, int, int, int, int);
int2 DECLARE __spirv_Load(global const int2 *, int, int);
void DECLARE __spirv_Store(global int *, int);
int DECLARE __spirv_ShiftLeftLogical(int, char);

kernel void composites(global int4 *out, global const int2 *in)
{
    enum { ALIGNED = 2 };
    int2 pair = __spirv_Load(in, ALIGNED, 4);
    int4 four = __spirv_CompositeConstruct(pair, 7, pair.x);
    out[0] = four;
    out[1] = __spirv_CompositeInsert(9, __spirv_VectorShuffle(pair, four, 1, 3, -1, 4), 2);
    __spirv_Store((global int *)(out + 2), __spirv_ShiftLeftLogical(__spirv_CompositeExtract(four, 1), 2));
}
