// sub_group_elect as a kernel's only subgroup function, in a subgroup that is not full.
//! options -cl-std=CL3.0
//! targets opencl vulkan-all
//! unfit pocl swiftshader
//! run direct --global 3 --local 3  int[3]
//! expect out 1, 0, 0
//! run in_callee --global 3 --local 3  int[3]
//! expect out 0, 1, 0
kernel void direct(global int *out)
{
    out[get_global_id(0)] = sub_group_elect() != 0;
}

__attribute__((noinline)) static void mark_first(global int *place)
{
    if (sub_group_elect())
        *place = 1;
}

kernel void in_callee(global int *out)
{
    if (get_global_id(0) > 0)
        mark_first(out + get_global_id(0));
}
