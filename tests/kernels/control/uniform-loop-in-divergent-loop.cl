// Each work-item leaves the outer loop in its own turn, while the inner one is the same for all.
//! run climb --global 4 --local 4 uint[]:1,5,9,30 3
//! expect out 16, 20, 21, 33
kernel void climb(global volatile uint *out, uint steps)
{
    uint id = get_global_id(0);
    int fuel = 4;
    do {
        for (uint i = 0; i < steps; i++)
            out[id] += i;
    } while (out[id] < 20 && fuel-- > 0);
}
