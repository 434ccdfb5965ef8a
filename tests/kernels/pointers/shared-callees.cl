// Kernels with different bindings call the same functions, and addresses pass from one launch to the next.
//! options -cl-std=CL2.0
//! run remember 1
//! run recall uint[3] uint[]:4
//! expect out 40, 6, 204
//! run remember 0
//! run swapped uint[]:4 uint[]:0 uint[3]
//! expect out 2, 7, 104
typedef struct {
    uint weights[3];
    constant uint *table;
} Settings;

constant uint small[] = { 1, 2 }, large[] = { 30, 40 };
global uint counts[2] = { 100, 200 };
global uint launches = 5;
constant uint *global table;
global uint *global count;

__attribute__((noinline)) static uint weigh(Settings settings, global const uint *in)
{
    settings.weights[*in % 3] += *in;
    return settings.weights[1];
}

__attribute__((noinline)) static void report(global uint *out, global const uint *in)
{
    Settings settings = { { 0, *count, 0 }, table };
    out[2] = weigh(settings, in);
    out[0] = settings.table[1] + settings.weights[1] - *count;
    out[1] = launches;
}

kernel void remember(uint which)
{
    table = which ? large : small;
    count = &counts[which];
    launches++;
}

kernel void recall(global uint *out, global const uint *in)
{
    report(out, in);
}

kernel void swapped(global const uint *in, global const uint *unused, global uint *out)
{
    report(out, in);
}
