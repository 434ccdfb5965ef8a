// The address of a private variable waits in private memory while the work-group passes a barrier.
//! modes default
//! run keep --global 4 --local 4 uint[4] 1
//! expect out 10, 11, 12, 13
//! run in_callee --global 4 --local 4 uint[4] 1
//! expect out 10, 11, 12, 13
kernel void keep(global uint *out, uint waits)
{
    uint item = get_local_id(0), value = 7;
    uint *pointers[4] = { &value, &value, &value, &value };
    if (waits) {
        pointers[item] = pointers[3];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    *pointers[3] = 10 + item;
    out[item] = value;
}

// It has two callers, so that only the driver inlines it.
static void write_after(uint *value, uint waits)
{
    uint *pointers[4] = { value, value, value, value };
    if (waits) {
        pointers[get_local_id(0)] = pointers[3];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    *pointers[3] = 10 + get_local_id(0);
}

kernel void in_callee(global uint *out, uint waits)
{
    uint value = 7;
    write_after(&value, waits);
    out[get_local_id(0)] = value;
}

kernel void second_caller(global uint *out)
{
    uint value;
    write_after(&value, *out);
    *out = value;
}
