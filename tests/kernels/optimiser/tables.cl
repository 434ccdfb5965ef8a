// Private arrays of constants become globals on Vulkan. Those that only look like such arrays must not.
//! case constant
//! run constant_tables --global 4  int[4]  int[]:0,1,5,19
//! expect out 11, 1023, 3067, 201
//! case not-copied
//! targets vulkan1.1
//! lacks OpLoopMerge
//! lacks OpVariable .* Function
//! case changed
//! options -DCHANGED
//! run changed_tables --global 2  int[8]  int[]:0,1
//! expect out 107, 20, 1, 1, 12, 40, 2, 99
#ifndef CHANGED
__attribute__((noinline)) int look_up(const int *table, int i)
{
    return table[i];
}

int prime(int i)
{
    const int primes[20] = { 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71 };
    return look_up(primes, i);
}

kernel void constant_tables(global int *out, global const int *in)
{
    int i = in[get_global_id(0)];
    short sparse[100] = { [1] = 1000, [5] = 3000 };
    char small[20] = { 9, 20, [5] = 54, [19] = 65 };
    out[get_global_id(0)] = prime(i) + sparse[i] + small[i] * (i == 19 ? 2 : 1);
}
#else
__attribute__((noinline)) void overwrite(int *table, int i)
{
    table[i] = 99;
}

kernel void changed_tables(global int *out, global const int *in)
{
    int i = in[get_global_id(0)];
    out += 4 * get_global_id(0);
    int between[2] = { 7, 6 };
    int before = between[i];
    between[0] = 100;
    out[0] = before + between[i];
    int sometimes[2] = { 20, 30 };
    if (i)
        sometimes[1] = 40;
    out[1] = sometimes[i];
    int indexed[2] = { 1, 2 };
    indexed[1 - i] = 5;
    out[2] = indexed[i];
    int passed[2] = { 1, 2 };
    overwrite(passed, 1);
    out[3] = passed[i];
}
#endif
