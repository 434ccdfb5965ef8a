// For the tests of the loaders and of kiln run.
typedef struct {
    uint words[40];
} Large;

// Its values are too large for push constants.
kernel void record(global uint *out, uint slot, Large large)
{
    out[slot] += large.words[39];
}

kernel void scale(global float *data, global const float *bias, float factor, local float *scratch)
{
    scratch[get_local_id(0)] = data[get_global_id(0)] * factor;
    data[get_global_id(0)] = scratch[get_local_id(0)] + bias[0];
}

kernel void chatter(uint lines)
{
    for (uint i = 0; i < lines; i++)
        printf("%u %v16hlu\n", i, (uint16)i);
}

kernel __attribute__((reqd_work_group_size(2, 1, 1))) void pairs(global uint *out)
{
    out[get_global_id(0)] = get_local_size(0);
}

#ifndef SKEW
#define SKEW 0
#endif

kernel void apart(global int *out, global char *from, global char *to)
{
    *out = to - from + SKEW;
}
