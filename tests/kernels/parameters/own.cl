// A source's own specialization constants are set by their ids, also where Vulkan's interface would like those.
//! options --parameter N=1
//! modes default
//! run own --global 2 --local 2  uint[2]
//! expect 0 11, 12
//! run own --global 2 --local 2 -DKILN_SPEC_CONSTANT_0=4000000000 -DKILN_SPEC_CONSTANT_3=1.5 -DN=2  uint[2]
//! expect 0 4000000005, 4000000006
uint __attribute__((overloadable)) __spirv_SpecConstant(int id, uint initial);
float __attribute__((overloadable)) __spirv_SpecConstant(int id, float initial);

kernel void own(global uint *out)
{
    out[get_global_id(0)] = __spirv_SpecConstant(0, 6u) + (uint)(2 * __spirv_SpecConstant(3, 2.0f)) + N + get_local_id(0);
}
