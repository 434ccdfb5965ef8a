// Dimensions that are constant, past the last, and known only at run time.
//! options -cl-std=CL3.0
//! targets opencl vulkan1.3+all
//! modes default
//! run last --global 4,6,2 --local 2,3,1 --offset 10,20,30  uint[49]  uint[]:0,1,2,3,0xffffffff
//! expect out 13,4,1,2,1,2,10, 25,6,2,3,1,2,20, 31,2,0,1,1,2,30, 0,1,0,1,0,1,0, 0,1,0,1,0,1,0,
//!   25,6,2,3,1,2,20, 0,1,1,3,47,5,3
static global uint *describe(global uint *out, uint dimension)
{
    *out++ = get_global_id(dimension);
    *out++ = get_global_size(dimension);
    *out++ = get_local_id(dimension);
    *out++ = get_local_size(dimension);
    *out++ = get_group_id(dimension);
    *out++ = get_num_groups(dimension);
    *out++ = get_global_offset(dimension);
    return out;
}

kernel void last(global uint *out, global const uint *dimensions)
{
    if (get_global_id(0) != 13 || get_global_id(1) != 25 || get_global_id(2) != 31)
        return;
    for (int i = 0; i < 5; i++)
        out = describe(out, dimensions[i]);
    out = describe(out, 1);
    *out++ = get_global_id(3);
    *out++ = get_local_size(7);
    *out++ = get_enqueued_local_size(3);
    *out++ = get_enqueued_local_size(1);
    *out++ = get_global_linear_id();
    *out++ = get_local_linear_id();
    *out++ = get_work_dim();
}
