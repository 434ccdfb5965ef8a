// The code after an inner loop leaves the loop around it by two ways, which join and go back to a third.
//! run nest --global 8 uint[8] uint[]:0,1,2,3,4,5,6,7 2
//! expect out source
kernel void nest(global uint *out, global const uint *in, uint limit)
{
    uint id = get_global_id(0);
    int fuel = 3;
again:
    do {
        for (uint i = 0; i < 1; i++)
            if (in[id] < limit && fuel-- > 0)
                goto again;
        if (in[id] & 4)
            break;
    } while (in[id] != 3 && fuel-- > 0);
    out[id] = fuel;
}
