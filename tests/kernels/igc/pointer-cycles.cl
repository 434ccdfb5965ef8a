// A pointer that passes unchanged through a loop with two entries. IGC recursed without end on its phis.
//! targets opencl
//! run tangle  int[]:0,11,0,0,44  int[]:1,1,1,1,0,1
//! expect out[0] 11
//! run tangle  int[]:0,11,0,0,44  int[]:1,0,1,1,0,1
//! expect out[0] 44
kernel void tangle(global int *out, constant int *flags)
{
    global int *chosen = out + 1;
    int turns = 3;
    if (flags[0]) {
        if (!flags[1])
            chosen = out + 4;
        else if (flags[5]) {
        again:;
        }
        if (flags[3])
            if (flags[2] && turns-- > 0)
                goto again;
    }
    out[0] = *chosen;
}
