// Subgroup functions against plain loops, whatever the subgroup size. Each work-item reports failed checks as bits.
//! options -cl-std=CL3.0
//! targets vulkan1.3+all vulkan1.1+all-shaderInt64-shaderInt16-shaderInt8
//! case uniform
//! run uniform --global 42 --local 21  uint[42]:1  int[42]:random(1,-100,100)
//! expect failed 0
//! run shape --global 5,3,2 --local 5,3,2  uint[30]:1
//! expect failed 0
//! case count
//! run count --global 42 --local 21  uint[42]:1
//! expect failed 0
//! case count-in-rows
//! run count --global 5,3,2 --local 5,3,2  uint[30]:1
//! expect failed 0
//! case divergent
//! run divergent --global 32 --local 32  uint[32]:1  int[32]:random(2,-100,100)
//! expect failed 0
//! run moves --global 32 --local 32  uint[32]:1  int[32]:random(3,-100,100)
//! expect failed 0
//! case clustered
//! options -DCLUSTERED
//! unfit lavapipe22
//! run clustered --global 16 --local 16  uint[16]:1  int[16]:random(4,-100,100)
//! expect failed 0

#define note(holds) (bits = bits << 1 | !(holds))
#define ADD(a, b) ((a) + (b))
#define MUL(a, b) ((a) * (b))
#define XOR(a, b) ((a) ^ (b))
#define AND(a, b) ((a) && (b))

// `peers` is the input of the subgroup's first work-item.
#define BEGIN                                                                  \
    uint lane = get_sub_group_local_id(), size = get_sub_group_size(), bits = 0; \
    global const int *peers = in + get_global_id(0) - lane;

#define CHECK(prefix, Type, name, combine, identity, scale, active)             \
    {                                                                           \
        Type own = (Type)(peers[lane] * scale), total = identity, before = identity; \
        for (uint i = 0; i < size; i++) {                                       \
            before = i == lane ? total : before;                                \
            if (active)                                                         \
                total = combine(total, (Type)(peers[i] * scale));               \
        }                                                                       \
        note(prefix##_reduce_##name(own) == total);                             \
        note(prefix##_scan_exclusive_##name(own) == before);                    \
        note(prefix##_scan_inclusive_##name(own) == (Type)combine(before, own)); \
    }

kernel void uniform(global uint *failed, global const int *in)
{
    BEGIN
    CHECK(sub_group, int, add, ADD, 0, 1, true)
    CHECK(sub_group, uint, min, min, UINT_MAX, 1, true)
    CHECK(sub_group, float, max, fmax, -INFINITY, 0.5f, true)
    CHECK(sub_group, long, add, ADD, 0, 0x123456789, true)
    CHECK(sub_group, long, min, min, LONG_MAX, 0x123456789, true)
    CHECK(sub_group, char, min, min, CHAR_MAX, 1, true)
    CHECK(sub_group, short, max, max, SHRT_MIN, 100, true)
    CHECK(sub_group, uchar, add, ADD, 0, 1, true)
    note(sub_group_all(lane < size) && !sub_group_all(lane != size - 1));
    note(sub_group_any(lane == size - 1) && !sub_group_any(lane == size));
    note(sub_group_broadcast(peers[lane] * 0x100000001, 0) == peers[0] * 0x100000001);
    note(sub_group_broadcast((char3)(1, 2, peers[lane]), size - 1).z == peers[size - 1]);
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    failed[get_global_id(0)] = bits;
}

__attribute__((noinline)) uint size_seen_by_callee(void)
{
    return get_sub_group_size();
}

kernel void shape(global uint *failed)
{
    uint bits = 0, size = sub_group_reduce_add(1u);
    note(get_sub_group_size() == size);
    note(get_sub_group_local_id() % 2 || size_seen_by_callee() == size);
    note(get_sub_group_size() <= get_max_sub_group_size());
    note(get_sub_group_local_id() == sub_group_scan_exclusive_add(1u));
    failed[get_global_linear_id()] = bits;
}

kernel void count(global uint *failed)
{
    uint bits = 0;
    note(get_num_sub_groups() == work_group_reduce_add(get_sub_group_local_id() == 0 ? 1u : 0u));
    note(get_num_sub_groups() == work_group_reduce_max(get_sub_group_id()) + 1);
    note(get_max_sub_group_size() == work_group_reduce_max(get_sub_group_size()) || get_work_dim() > 1);
    note(get_enqueued_num_sub_groups() == get_num_sub_groups());
    failed[get_global_linear_id()] = bits;
}

kernel void divergent(global uint *failed, global const int *in)
{
    BEGIN
    if (lane % 3 != 0) {
        CHECK(sub_group_non_uniform, int, mul, MUL, 1, 1u, i % 3 != 0)
        CHECK(sub_group_non_uniform, ulong, xor, XOR, 0, 0x123456789, i % 3 != 0)
        CHECK(sub_group_non_uniform, long, max, max, LONG_MIN, 0x123456789, i % 3 != 0)
        CHECK(sub_group_non_uniform, ushort, min, min, USHRT_MAX, 7, i % 3 != 0)
        note(sub_group_non_uniform_reduce_logical_and(lane % 3));
        note(!sub_group_non_uniform_reduce_logical_or(lane % 3 == 0));
        note(!sub_group_elect() == (lane != 1));
        note(sub_group_non_uniform_all(lane % 3) && !sub_group_non_uniform_any(lane == 0));
        note(sub_group_non_uniform_all_equal(5L) && !sub_group_non_uniform_all_equal((long)lane << 32));
        note(sub_group_broadcast_first((short)peers[lane]) == peers[1]);
        note(sub_group_non_uniform_broadcast(peers[lane], size > 2 ? 2 : 1) == peers[size > 2 ? 2 : 1]);
        uint4 ballot = sub_group_ballot(lane < 4);
        note(ballot.x == 6 && sub_group_ballot_bit_count(ballot) == 2);
        note(sub_group_ballot_find_lsb(ballot) == 1 && sub_group_ballot_find_msb(ballot) == 2);
        note(!sub_group_inverse_ballot(ballot) == (lane > 2) && sub_group_ballot_bit_extract(ballot, 2));
        note(sub_group_ballot_exclusive_scan(ballot) == min(lane - 1, 2u));
        note(get_sub_group_eq_mask().x == 1u << lane && get_sub_group_lt_mask().x == (1u << lane) - 1);
    }
    failed[get_global_id(0)] = bits;
}

kernel void moves(global uint *failed, global const int *in)
{
    BEGIN
    int own = peers[lane];
    note(sub_group_shuffle(own * 0x100000001, size - 1 - lane) == peers[size - 1 - lane] * 0x100000001);
    note(sub_group_shuffle_xor((char)own, 1) == peers[lane ^ 1]);
    float up = sub_group_shuffle_up((float)own, 2), down = sub_group_shuffle_down((float)own, 1);
    note(lane < 2 || up == peers[lane - 2]);
    note(lane + 1 == size || down == peers[lane + 1]);
    note(sub_group_rotate(own, 3) == peers[(lane + 3) % size]);
    note(sub_group_rotate((short)own, -1) == peers[(lane + size - 1) % size]);
    note(sub_group_clustered_rotate(own, 3, 4) == peers[lane / 4 * 4 + (lane + 3) % 4]);
    failed[get_global_id(0)] = bits;
}

#ifdef CLUSTERED
kernel void clustered(global uint *failed, global const int *in)
{
    BEGIN
    int own = peers[lane], other = peers[lane ^ 1];
    note(sub_group_clustered_reduce_add(own, 2) == own + other);
    note(sub_group_clustered_reduce_min((char)own, 2) == min(own, other));
    note(sub_group_clustered_reduce_max(own * 0x100000001, 2) == max(own, other) * 0x100000001);
    note(sub_group_clustered_reduce_logical_xor(lane % 4 == 1, 4));
    failed[get_global_id(0)] = bits;
}
#endif
