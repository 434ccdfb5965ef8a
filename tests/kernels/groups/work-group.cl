// Work-group collectives against plain loops. Each work-item reports the checks that failed as bits.
//! options -cl-std=CL3.0
//! run collectives --global 2 --local 1  uint[2]:1  int[]:5,-7
//! expect failed 0
//! run collectives --global 10,3,2 --local 5,3,2  uint[60]:1  int[60]:random(1,-1000,1000)
//! expect failed 0
//! run collectives --global 16,3 --local 16,3  uint[48]:1  int[48]:random(3,-1000,1000)
//! expect failed 0
//! run collectives --global 531 --local 531  uint[531]:1  int[531]:random(2,-1000,1000)
//! expect failed 0

#define ADD(a, b) ((a) + (b))
#define CHECK(Type, name, combine, identity, scale)                               \
    {                                                                             \
        Type own = (Type)in[id] * scale, total = identity, before = identity;     \
        for (uint i = 0; i < size; i++) {                                         \
            before = i == id ? total : before;                                    \
            total = combine(total, (Type)in[i] * scale);                          \
        }                                                                         \
        note(work_group_reduce_##name(own) == total);                             \
        note(work_group_scan_exclusive_##name(own) == before);                    \
        note(work_group_scan_inclusive_##name(own) == combine(before, own));      \
    }
#define note(holds) (bits = bits << 1 | !(holds))

kernel void collectives(global uint *failed, global const int *in)
{
    uint id = get_local_linear_id(), size = get_local_size(0) * get_local_size(1) * get_local_size(2), bits = 0;
    in += get_group_id(0) * size;
    CHECK(int, add, ADD, 0, 1)
    CHECK(int, min, min, INT_MAX, 1)
    CHECK(uint, max, max, 0, 1)
    CHECK(long, add, ADD, 0, 0x12345678)
    CHECK(long, max, max, LONG_MIN, 0x12345678)
    CHECK(float, add, ADD, 0, 0.5f)
    CHECK(float, min, fmin, INFINITY, 0.5f)
    note(work_group_all(id < size));
    note(!work_group_all(id != size - 1));
    note(work_group_any(id == size / 2 ? 8 : 0));
    note(!work_group_any(id == size));
    note(work_group_broadcast(in[id] * 0x100000001, get_local_size(0) - 1, get_local_size(1) - 1,
                              get_local_size(2) - 1) == in[size - 1] * 0x100000001);
    if (get_work_dim() == 1)
        note(work_group_broadcast((float)in[id], size / 2) == in[size / 2]);
    failed[get_group_id(0) * size + id] = bits;
}
