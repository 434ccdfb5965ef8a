// A value that was loaded before a barrier must not be loaded again after it.
//! run keep --global 4 --local 4 uint[4] uint[8]:step(10,1)
//! expect out 11, 13, 15, 17
//! run neighbours --global 4 --local 4 uint[4]
//! expect out 3, 6, 9, 0
//! run through_calls --global 4 --local 4 uint[4] uint[4]:step(10,1)
//! expect out 11, 12, 13, 10
//! run chosen --global 4 --local 4 uint[4] uint[4]:step(10,1)
//! expect out 13, 7, 11, 7
//! run before_a_loop --global 4 --local 4 uint[4] uint[4]:step(10,1) 3
//! expect out 16, 17, 18, 19
//! run in_a_loop --global 4 --local 4 uint[4]:step(10,1) 3
//! expect out 13, 10, 11, 12
//! run carried --global 4 --local 4 uint[4] uint[8]:step(10,1)
//! expect out 14, 15, 16, 17
//! run vectors --global 4 --local 4 uint[8] uint[8]:step(10,1)
//! expect out step(10,1)
//! run private_array --global 4 --local 4 uint[4] 3
//! expect out 7700, 7701, 7702, 7703
//! run no_barrier --global 4 --local 4 uint[8] 3
//! expect out 0, 0, 0, 0, 103, 304, 505, 706
//! run shifted --global 4 --local 4 uint[16]:step(0,1) 3
//! expect out 1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12
//! run through_an_array --global 4 --local 4 uint[4] uint[8]:step(10,1) 1
//! expect out 10, 12, 14, 16
kernel void keep(global uint *out, global uint *data)
{
    uint id = get_global_id(0);
    global uint *mine = data + 2 * id;
    uint old = mine[1];
    mine[1] = 6;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = old;
}

kernel void neighbours(global uint *out)
{
    local uint ring[4];
    size_t id = get_local_id(0);
    ring[id] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint next = 3 * ring[(id + 1) & 3];
    barrier(CLK_LOCAL_MEM_FENCE);
    ring[id] = next;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = ring[id];
}

__attribute__((noinline)) static uint fetch_next(global const uint *data)
{
    return data[(get_local_id(0) + 1) & 3];
}

__attribute__((noinline)) static void replace(global uint *out, global uint *data, uint value)
{
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[get_local_id(0)] = 0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_local_id(0)] = value;
}

kernel void through_calls(global uint *out, global uint *data)
{
    replace(out, data, fetch_next(data));
}

kernel void chosen(global uint *out, global uint *data)
{
    size_t id = get_local_id(0);
    uint seen = data[3 - id], kept = 7;
    if (!(id & 1))
        kept = seen;
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[id] = 0;
    out[id] = kept;
}

// No barrier of the source lies between the load and its use, but a driver may put its own around the loop.
kernel void before_a_loop(global uint *out, global uint *data, uint turns)
{
    size_t id = get_local_id(0);
    barrier(CLK_GLOBAL_MEM_FENCE);
    uint old = data[id];
    for (uint turn = 0; turn < turns; turn++)
        data[id] += turn;
    out[id] = old + 6;
}

kernel void in_a_loop(global uint *out, uint turns)
{
    size_t id = get_local_id(0);
    for (uint turn = 0; turn < turns; turn++) {
        uint next = out[(id + 1) & 3];
        barrier(CLK_GLOBAL_MEM_FENCE);
        out[id] = next;
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}

kernel void carried(global uint *out, global uint *data)
{
    size_t id = get_local_id(0);
    uint last = 0;
    for (int turn = 0; turn < 3; turn++) {
        data[id + 4 * (~turn & 1)] -= turn == 2;
        barrier(CLK_GLOBAL_MEM_FENCE);
        out[id] = last;
        last = data[id + 4 * (turn & 1)];
    }
}

kernel void vectors(global uint2 *out, global uint *data)
{
    size_t id = get_local_id(0);
    uint2 pair = vload2(id, data);
    vstore2((uint2)0, id, data);
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[id] = pair;
}

kernel void private_array(global uint *out, uint last)
{
    size_t id = get_local_id(0);
    uint values[4];
    values[0] = id;
    values[last] = 1;
    uint first = values[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    values[last - 3] = 77;
    out[id] = first + 100 * values[0];
}

kernel void no_barrier(global uint *out, uint last)
{
    size_t id = get_local_id(0);
    uint values[4] = { id, id + 1, id + 2, id + 3 };
    uint before = values[last];
    for (uint i = 0; i <= last; i++)
        values[i] += out[i] + 1;
    out[id + 4] = before + 100 * values[id];
}

kernel void shifted(global uint *out, uint last)
{
    global uint *row = out + 4 * get_global_id(0);
    uint first = row[0];
    for (uint i = 0; i < last; i++)
        row[i] = row[i + 1];
    row[last] = first;
}

kernel void through_an_array(global uint *out, global uint *data, uint one)
{
    size_t id = get_local_id(0);
    uint copy[2] = { data[2 * id], data[2 * id + 1] };
    uint second = copy[one];
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[2 * id] = second;
    out[id] = copy[0];
}
