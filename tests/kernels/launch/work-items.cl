// The work-item functions in one to three dimensions, with offsets, past the last dimension and from a callee.
//! options -cl-std=CL3.0
//! run describe --global 6 --local 2  uint[6]  uint[40]
//! expect ids 0, 1, 1000, 1001, 2000, 2001
//! expect last 5,6,1,2,2,2,3,0,  0,1,0,1,1,0,1,0,  0,1,0,1,1,0,1,0,  0,1,0,1,1,0,1,0,  1,5,1,0,0,0,0,0
//! run describe --global 4,6,2 --local 2,3,1 --offset 10,20,30  uint[48]  uint[40]
//! expect ids[0] 0, 1, 1000, 1001, 2, 3, 1002, 1003, 4, 5, 1004, 1005, 10000, 10001, 11000, 11001
//! expect last 13,4,1,2,2,1,2,10,  25,6,2,3,3,1,2,20,  31,2,0,1,1,1,2,30,  0,1,0,1,1,0,1,0,  3,47,5,0,0,0,0,0
//! case uneven
//! targets vulkan
//! run describe --global 7,5 --local 4,3 --offset 1,2  uint[35]  uint[40]
//! expect ids[0] 0, 1, 2, 3, 1000, 1001, 1002, 4, 5, 6, 7, 1003, 1004, 1005
//! expect last 7,7,2,3,4,1,2,1,  6,5,1,2,3,1,2,2,  0,1,0,1,1,0,1,0,  0,1,0,1,1,0,1,0,  2,34,5,0,0,0,0,0
//! case even
//! run describe --global 1  uint[1]:9  uint[40]
//! expect ids 0

__attribute__((noinline)) void describe_dimension(global uint *out, uint d)
{
    out[0] = get_global_id(d);
    out[1] = get_global_size(d);
    out[2] = get_local_id(d);
    out[3] = get_local_size(d);
    out[4] = get_enqueued_local_size(d);
    out[5] = get_group_id(d);
    out[6] = get_num_groups(d);
    out[7] = get_global_offset(d);
}

kernel void describe(global uint *ids, global uint *last)
{
    size_t id = get_global_linear_id();
    ids[id] = get_local_linear_id() + 1000 * get_group_id(0) + 10000 * get_group_id(1) + 100000 * get_group_id(2);
    if (id + 1 < get_global_size(0) * get_global_size(1) * get_global_size(2))
        return;
    for (uint d = 0; d < 4; d++)
        describe_dimension(last + 8 * d, d);
    last[32] = get_work_dim();
    last[33] = id;
    last[34] = get_local_linear_id();
}
