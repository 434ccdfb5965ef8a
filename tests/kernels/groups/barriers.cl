// Barriers and fences of each kind, with flags known at compile time and only at run time.
//! options -cl-std=CL3.0
//! run pass_around --global 32 --local 16  int[32]  int[32]  3
//! expect out 3,4,5,6,7,8,9,10,11,12,13,14,15,0,1,2, 19,20,21,22,23,24,25,26,27,28,29,30,31,16,17,18
//! case coherent
//! targets vulkan1.1
//! has OpDecorate %\w+ Coherent
//! case run

kernel void pass_around(global int *out, global int *shared, uint flags)
{
    local int ring[16];
    size_t id = get_local_id(0), next = (id + 1) % 16;
    shared += 16 * get_group_id(0);
    ring[id] = get_global_id(0);
    write_mem_fence(CLK_LOCAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE);
    shared[id] = ring[next];
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    work_group_barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
    ring[id] = shared[next];
    atomic_work_item_fence(flags, memory_order_acq_rel, memory_scope_work_group);
    barrier(flags);
    read_mem_fence(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = ring[next];
    barrier(0);
}
