// Values that work-items take out of a loop in different iterations.
//! run counted --global 16 --local 16  int[16]  int[64]:random(5,0,9)
//! expect out source
//! case results
//! run loaded --global 16 --local 16  int[16]  int[64]:random(1,0,9)
//! expect out source
//! run nested --global 16 --local 16  int[16]  int[64]:random(2,0,9)
//! expect out source
//! run returned --global 16 --local 16  int[16]  int[64]:random(3,0,9)
//! expect out source
//! run through_memory --global 16 --local 16  int[16]  int[64]:random(4,0,9)
//! expect out source
//! case test-that-always-holds
//! run unlimited --global 16 --local 16  int[16]  int[64]:step(1,1)
//! expect out step(1,2)
//! run stays_zero --global 16 --local 16  int[16]  int[64]:step(1,1)
//! expect out step(1,2)
//! run every_count --global 16 --local 16  int[16]  int[64]:step(1,1)
//! expect out step(1,2)
// A loop that starts with its test gets no second exit, if it has no other or a constant count.
//! case test-first
//! options -DONLY_COUNTED
//! targets vulkan1.1
//! modes default
//! lacks KilnInterface
kernel void counted(global int *out, global const int *in)
{
    int id = get_global_id(0), sum = 0;
    for (int i = 0; i < id; i++)
        sum = 3 * sum + in[i];
    for (int i = 0; i < 8; i++) {
        sum += in[i];
        if (sum % 3 == 0)
            break;
    }
    out[id] = sum;
}

#ifndef ONLY_COUNTED
kernel void loaded(global int *out, global const int *in)
{
    int id = get_global_id(0), i = 0, last;
    do
        last = in[id + i];
    while (++i < id);
    out[id] = last;
}

kernel void nested(global int *out, global const int *in)
{
    int id = get_global_id(0), i = 0, sum = 0, last;
    do {
        int j = 0;
        do
            last = in[id + i + j];
        while (++j < id % 5);
        sum = 3 * sum + last;
    } while (++i < id % 3);
    out[id] = 10 * sum + last;
}

__attribute__((noinline)) static int first_above(global const int *in, int limit, int count)
{
    for (int i = 0;; i++) {
        int x = in[i];
        if (x > limit)
            return 100 * x + in[i + 1];
        if (i == count)
            return in[x];
    }
}

kernel void returned(global int *out, global const int *in)
{
    int id = get_global_id(0);
    out[id] = first_above(in + id, id % 10, id);
}

__attribute__((noinline)) static int element(global const int *in, int index, bool searches)
{
    for (int i = 0; searches; i++) {
        int x = in[i];
        if (i >= index)
            return x;
    }
    return -1;
}

kernel void unlimited(global int *out, global const int *in)
{
    int id = get_global_id(0);
    out[id] = element(in + id, id, true);
}

kernel void stays_zero(global int *out, global const int *in)
{
    int id = get_global_id(0), last = 0;
    for (int i = 0, product = 0; product == 0; i++) {
        last = in[id + i];
        product *= last;
        if (i >= id)
            break;
    }
    out[id] = last;
}

kernel void every_count(global int *out, global const int *in)
{
    int id = get_global_id(0), last = 0;
    for (int i = 0; i <= INT_MAX; i++) {
        last = in[id + i];
        if (i >= id)
            break;
    }
    out[id] = last;
}

// No value leaves the loop until the driver has unrolled the others and made values of the array.
kernel void through_memory(global int *out, global const int *in)
{
    int id = get_global_id(0), i = 0, last[2], sum = 0;
    do
        for (int k = 0; k < 2; k++)
            last[k] = in[id + i + k];
    while (++i < id);
    for (int k = 0; k < 2; k++)
        sum = 10 * sum + last[k];
    out[id] = sum;
}
#endif
