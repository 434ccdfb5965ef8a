// The pointer never changes. If its phis stay, Intel's runtime gives every work-item the same array.
//! modes default
//! run keep --global 4 --local 4 uint[4] 2
//! expect out 10, 23, 36, 49
kernel void keep(global uint *out, uint rounds)
{
    uint item = get_local_id(0);
    uint own[2] = { 10 + item, 20 };
    uint *pointer = own;
    for (uint round = 0; round < rounds; round++) {
        own[rounds & 1] += 6 * item;
        if (item + round != 100)
            pointer = own;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[item] = *pointer;
}
