// Group extensions that Vulkan has no instructions for. Each work-item reports the checks that failed as bits.
//! options -cl-std=CL3.0
//! case work-group
//! targets vulkan1.1
//! run products --global 5 --local 5  uint[5]:1
//! expect failed 0
//! case intel
//! targets vulkan1.1+cl_intel_subgroups_short
//! run intel --global 32 --local 32  uint[32]:1  uint[64]:step(0,1)  ushort[64]
//! expect failed 0
//! case unnamed
//! targets vulkan1.3+all
//! lacks "intel"
#define note(holds) (bits = bits << 1 | !(holds))

kernel void products(global uint *failed)
{
    local int ring[5];
    int id = get_local_id(0), factorials[] = { 1, 1, 2, 6, 24, 120 };
    uint bits = 0;
    ring[id] = id;
    intel_work_group_barrier_arrive(CLK_LOCAL_MEM_FENCE);
    intel_work_group_barrier_wait(CLK_LOCAL_MEM_FENCE);
    note(ring[4 - id] == 4 - id);
    note(work_group_scan_exclusive_mul(id + 1) == factorials[id]);
    note(work_group_reduce_mul(id + 1.0f) == 120);
    note(work_group_scan_inclusive_or(1L << (32 + id)) == ((2L << id) - 1) << 32);
    note(work_group_scan_exclusive_and(~(1 << id)) == -(1 << id));
    note(work_group_reduce_xor(id) == 4);
    note(!work_group_scan_exclusive_logical_and(id != 2) == (id > 2));
    note(!work_group_scan_inclusive_logical_xor(1) == id % 2);
    failed[id] = bits;
}

#ifdef cl_intel_subgroups
kernel void intel(global uint *failed, global const uint *in, global ushort *block)
{
    uint lane = get_sub_group_local_id(), size = get_max_sub_group_size(), bits = 0;
    uint start = 2 * size * get_sub_group_id();
    uint2 pair = intel_sub_group_block_read2(in + start);
    note(pair.x == start + lane && pair.y == start + size + lane);
    note(intel_sub_group_shuffle(pair, 1).y == start + size + 1);
    note(intel_sub_group_shuffle_xor(pair.x, 3) == start + (lane ^ 3));
    note(intel_sub_group_shuffle_down(pair.x, pair.y, 3) == start + lane + 3);
    note(intel_sub_group_shuffle_up(pair.x, pair.y, 3) == start + size + lane - 3);
    intel_sub_group_block_write_us2(block + start, convert_ushort2(pair));
    barrier(CLK_GLOBAL_MEM_FENCE);
    note(block[get_global_id(0)] == get_global_id(0) && block[32 + get_global_id(0)] == 32 + get_global_id(0));
    failed[get_global_id(0)] = bits;
}
#endif
