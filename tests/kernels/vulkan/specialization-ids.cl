// The source's specialization constants keep their ids, and kiln's own take others.
//! case run
//! run k --global 4 --local 4  int[6]  local:28
//! expect out 40, 41, 43, 44, 4, 1
//! case ids
//! targets vulkan1.1
//! has SpecId 7
//! lacks SpecId 9
int __attribute__((overloadable)) __spirv_SpecConstant(int id, int otherwise);

kernel void k(global int *out, local int *scratch)
{
    scratch[get_local_id(0)] = 0;
    out[0] = __spirv_SpecConstant(0, 40);
    out[1] = __spirv_SpecConstant(1, 41);
    out[2] = __spirv_SpecConstant(3, 43) + scratch[get_local_id(0)];
    out[3] = __spirv_SpecConstant(4, 44);
    out[4] = get_local_size(0);
    out[5] = get_work_dim();
}
