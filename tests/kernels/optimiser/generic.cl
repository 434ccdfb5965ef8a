// Where a generic pointer's space is evident, the module does without the generic space.
//! options -cl-std=CL2.0
//! run walk  int[1]  int[]:1,2,3,4,5,6  5
//! expect out 35
//! case results
//! case inferred
//! targets opencl
//! modes default
//! lacks Generic
constant int weights[] = { 3, 20 };

static int sum(const int *from, int count)
{
    int total = 0;
    while (count--)
        total += *from++;
    return total;
}

kernel void walk(global int *out, global const int *in, int count)
{
    const int *first = in, *chosen = count > 2 ? first : first + 1;
    int which = 1;
    *out = sum(chosen, count) + weights[which];
}
