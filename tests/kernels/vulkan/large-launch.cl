// More work-groups than one dispatch takes, and program variables longer than one string of the reflection.
//! options -cl-std=CL3.0
//! targets vulkan1.1,bits=32 vulkan1.3,addressing=physical
//! modes default
//! run count --global 70000,2 --local 1,1  uint[3]
//! expect out 140000, 69999, 70000
//! run next  uint[1]  99999
//! expect out 7
//! run next  uint[1]  99999
//! expect out 8

kernel void count(global uint *out)
{
    atomic_inc(out);
    atomic_max(out + 1, get_group_id(0));
    atomic_max(out + 2, get_num_groups(0));
}

global uint counters[100000] = { [99999] = 7 };

kernel void next(global uint *out, int index)
{
    *out = counters[index]++;
}
