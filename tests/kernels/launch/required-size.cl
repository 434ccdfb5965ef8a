// Kernels with different required work-group sizes, alone in a module and beside one without.
//! options -cl-std=CL1.2
//! run four --global 8 --local 4  uint[8]
//! expect out 400, 401, 402, 403, 400, 401, 402, 403
//! run six --global 2,3 --local 2,3  uint[6]
//! expect out 230, 230, 231, 231, 232, 232
//! case mixed
//! options -DMIXED
//! run unbound --global 6 --local 3  uint[6]
//! expect out 300, 301, 302, 300, 301, 302
//! case fixed
//! targets vulkan1.1
//! has OpExecutionMode %\w+ LocalSize 2 3 1
//! lacks SpecId

kernel __attribute__((reqd_work_group_size(4, 1, 1))) void four(global uint *out)
{
    out[get_global_id(0)] = 100 * get_local_size(0) + get_local_id(0);
}

kernel __attribute__((reqd_work_group_size(2, 3, 1), work_group_size_hint(2, 3, 1), vec_type_hint(uint))) void
six(global uint *out)
{
    out[2 * get_global_id(1) + get_global_id(0)] = 100 * get_local_size(0) + 10 * get_local_size(1) + get_local_id(1);
}

#ifdef MIXED
kernel void unbound(global uint *out)
{
    out[get_global_id(0)] = 100 * get_local_size(0) + get_local_id(0);
}
#endif
