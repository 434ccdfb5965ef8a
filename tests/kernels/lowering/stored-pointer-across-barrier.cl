// The address of a private variable waits in private memory while the work-group passes a barrier.
//! modes default
//! run keep --global 4 --local 4 uint[4] 1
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
