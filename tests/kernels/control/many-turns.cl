// More turns than a 16-bit count holds.
//! run turns  uint[1]  70000
//! expect out 1860393791
kernel void turns(global uint *out, uint count)
{
    uint state = 1;
    for (uint i = 0; i < count; i++)
        state = state * 5 + (state >> 7) + i;
    out[0] = state;
}
