// More ways by which a loaded value can cross a barrier, or a loop that PoCL gives barriers. Its memory then changes.
//! run through_local --global 4 --local 4 uint[4] uint[8]:step(10,1) 2
//! expect out 10, 11, 12, 13
//! run as_a_condition --global 4 --local 4 uint[4] uint[4]:step(10,1) 5
//! expect out 0, 1, 0, 1
//! run indexed_by_counter --global 4 --local 4 uint[4] uint[32]:step(10,1) 8
//! expect out 33, 49, 65, 81
kernel void through_local(global uint *out, global uint *data, uint count)
{
    local uint tile[4];
    size_t id = get_global_id(0), lane = get_local_id(0);
    tile[lane] = data[id];
    uint sum = 0;
    for (uint i = 0; i <= count; i++)
        sum = sum * sum + data[4 + i];
    data[id] = sum;
    out[id] = tile[lane];
}

kernel void as_a_condition(global uint *out, global uint *data, uint divisor)
{
    size_t id = get_global_id(0);
    uint is_odd = (data[id] & 1) && (size_t)(data + id) != (size_t)(data + id + 1);
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[id] = divisor;
    out[id] = is_odd;
}

kernel void indexed_by_counter(global uint *out, global const uint *data, uint count)
{
    size_t id = get_global_id(0);
    uint own[8] __attribute__((aligned(16)));
    for (int i = 0; i < 8; i++)
        own[i] = data[8 * id + (i ^ 1)];
    uint4 kept = ((uint4 *)own)[1];
    for (uint i = 0; i < count; i++)
        own[i] = own[i] * own[i];
    out[id] = kept.z + kept.w;
}
