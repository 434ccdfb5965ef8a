// A value that reaches private memory through a call or a copy must not be loaded again after a barrier.
//! case pointers
//! run by_pointer --global 4 --local 4 uint[4] uint[8]:step(10,1)
//! expect out 11, 13, 15, 17
//! run by_result --global 4 --local 4 uint[4] uint[8]:step(10,1)
//! expect out 11, 13, 15, 17
//! run by_argument --global 4 --local 4 uint[4] uint[8]:step(10,1)
//! expect out 11, 13, 15, 17
//! case callers-array
//! modes O0
//! run from_array --global 4 --local 4 uint[4] 3
//! expect out 7700, 7701, 7702, 7703
typedef struct { uint first, second; } Pair;

__attribute__((noinline)) static void fetch(global const Pair *data, uint *to)
{
    *to = data[get_local_id(0)].second;
}

__attribute__((noinline)) static Pair fetch_pair(global const Pair *data)
{
    return data[get_local_id(0)];
}

__attribute__((noinline)) static void replace(global uint *out, global Pair *data, Pair old)
{
    data[get_local_id(0)].second = 6;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_local_id(0)] = old.second;
}

kernel void by_pointer(global uint *out, global Pair *data)
{
    Pair old = { 0 };
    fetch(data, &old.second);
    replace(out, data, old);
}

kernel void by_result(global uint *out, global Pair *data)
{
    replace(out, data, fetch_pair(data));
}

kernel void by_argument(global uint *out, global Pair *data)
{
    replace(out, data, data[get_local_id(0)]);
}

static uint first_of(const uint *values)
{
    return values[0];
}

kernel void from_array(global uint *out, uint last)
{
    size_t id = get_local_id(0);
    uint values[4];
    values[0] = id;
    values[last] = 1;
    uint first = first_of(values);
    barrier(CLK_LOCAL_MEM_FENCE);
    values[last - 3] = 77;
    out[id] = first + 100 * values[0];
}
