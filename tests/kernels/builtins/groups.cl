// Work-group and subgroup functions. Each work-item sets a bit for each result that is right.
//! options -cl-std=CL3.0
//! targets opencl
//! modes default
//! case core
//! run core --global 4,2 --local 4,2  uint[8]
//! expect out 0xfff
//! case extensions
//! options -DEXTENSIONS
//! unfit pocl
//! run extensions --global 8 --local 8  uint[8]  uint[128]:step(0,1)
//! expect out 0x7fffff
//! case ballots
//! options -DBALLOTS
//! targets opencl3.0+cl_khr_subgroup_ballot+__opencl_c_subgroups
//! lacks Shuffle
//! run broadcast --global 4 --local 4  float2[4]  0
//! expect out 1.5,-2
#define CHECK(condition) right = right << 1 | (condition)

#if defined BALLOTS
kernel void broadcast(global float2 *out, uint lane)
{
    out[get_global_id(0)] = sub_group_non_uniform_broadcast((float2)(1.5f, -2) + get_sub_group_local_id(), lane);
}
#elif !defined EXTENSIONS
kernel void core(global uint *out)
{
    int id = get_local_linear_id(), lane = get_sub_group_local_id(), size = get_sub_group_size();
    uint right = 0;
    CHECK(work_group_all(id + 2) && !work_group_all(id));
    CHECK(work_group_any(id) && !work_group_any(id > 7));
    CHECK(work_group_broadcast(id, 2, 1) == 6);
    CHECK(work_group_reduce_min(id - 4) == -4);
    CHECK(work_group_reduce_max((uint)(id - 4)) == UINT_MAX);
    CHECK(work_group_scan_inclusive_add(0.5f) == (id + 1) / 2.0f);
    CHECK(work_group_scan_exclusive_add(1L) == id);
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(sub_group_broadcast(lane + 1, 0) == 1);
    CHECK(sub_group_reduce_add(1) == size);
    CHECK(sub_group_scan_exclusive_add(2) == 2 * lane);
    CHECK(sub_group_any(!lane) && sub_group_all(lane + 2));
    CHECK(get_sub_group_id() < get_num_sub_groups() && lane < size && size <= get_max_sub_group_size());
    out[id] = right;
}
#else
__attribute__((intel_reqd_sub_group_size(8))) kernel void extensions(global uint *out, global const uint *in)
{
    uint lane = get_sub_group_local_id(), right = 0;
    uint4 odd = sub_group_ballot(lane & 1 ? 4 : 0);
    CHECK(!sub_group_elect() == !!lane);
    CHECK(sub_group_non_uniform_all_equal(2.0f) && !sub_group_non_uniform_all_equal(lane));
    CHECK(odd.x == 0xaa);
    CHECK(!sub_group_inverse_ballot(odd) == !(lane & 1));
    CHECK(sub_group_ballot_bit_count(odd) == 4);
    CHECK(sub_group_ballot_exclusive_scan(odd) == lane / 2);
    CHECK(sub_group_ballot_find_lsb(odd) == 1 && sub_group_ballot_find_msb(odd) == 7);
    CHECK(get_sub_group_lt_mask().x == (1 << lane) - 1);
    CHECK(sub_group_non_uniform_broadcast((uint2)(lane, 1), in[3]).x == 3);
    CHECK(sub_group_broadcast_first(lane + 5) == 5);
    CHECK(sub_group_non_uniform_scan_inclusive_mul(2) == 2 << lane);
    CHECK(sub_group_non_uniform_reduce_min((char)(lane - 4)) == -4);
    CHECK(sub_group_non_uniform_reduce_logical_and(lane + 1) != 0);
    CHECK(sub_group_clustered_reduce_max((uchar)(lane - 2), 4) == (lane < 4 ? 255 : 5));
    CHECK(sub_group_shuffle(lane * 3, 7 - lane) == 21 - lane * 3);
    CHECK(sub_group_shuffle_xor(lane, 1) == (lane ^ 1));
    CHECK((sub_group_shuffle_up(lane, 1) == lane - 1) | !lane);
    CHECK(sub_group_rotate(lane, 3) == (lane + 3) % 8);
    CHECK(intel_sub_group_shuffle_down(lane, lane + 8, 3) == lane + 3);
    CHECK(intel_sub_group_block_read2(in).y == lane + 8);
    CHECK(dot((uchar4)(200, 1, 0, lane), (char4)(-1, 2, 3, 1)) == (int)lane - 198);
    CHECK(dot_acc_sat_4x8packed_us_int(0xff + lane * 256, 0xff, INT_MIN + 5) == INT_MIN);
    CHECK(bitfield_extract_signed(bitfield_insert(bit_reverse(lane), 5u, 4, 3), 4, 3) == -3);
    out[lane] = right;
}
#endif
