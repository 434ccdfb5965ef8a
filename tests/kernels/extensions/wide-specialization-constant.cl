// Cheap 64-bit work is otherwise done in halves, but the host sets such a constant whole.
//! targets vulkan1.3+all
//! run add int[1] 3
//! expect out 8
__attribute__((overloadable)) long __spirv_SpecConstant(int id, long otherwise);

kernel void add(global int *out, int x)
{
    *out = (int)(__spirv_SpecConstant(100, 5L) + x);
}
