// Loops that call a builtin, in kernels whose work-items all do the same. No vector's width divides their counts.
//! run no_id  float[256]:step(0,1)
//! expect data[0] 3, 5, 7
//! expect data[98] 199, 201, 100
//! run first_only --global 8 --local 4  float[256]:step(0,1)
//! expect data[248] 499, 501, 250
//! run id_known --global 8 --local 4  float[256]:step(0,1)
//! expect data[68] 139, 141, 70
//! run per_group --global 2 --local 1  float[256]:step(0,1)
//! expect data[98] 199, 201, 100
//! expect data[226] 455, 457, 228
//! run in_callee  uint[64]:step(0,1)
//! expect data[0] 40, 40
//! expect data[48] 48, 49, 50
//! run saturated  int[128]:step(100,1)
//! expect data[26] 126, 127, 127
//! expect data[98] 127, 127, 200
//! run id_bounded --global 8 --local 4  float[256]:step(0,1)
//! expect data[98] 199, 201, 100
//! run id_in_switch --global 8 --local 4  float[256]:step(0,1)
//! expect data[98] 199, 201, 100
//! run id_in_sum --global 8 --local 4 --offset 3  float[256]:step(0,1)
//! expect data[98] 199, 201, 100
#define SCALE(count)                                                                                                   \
    for (int i = 0; i < count; i++)                                                                                    \
    data[i] = data[i] * 2 + 3

kernel void no_id(global float *data)
{
    SCALE(100);
}

kernel void first_only(global float *data)
{
    if (get_global_id(0) != 0)
        return;
    SCALE(250);
}

kernel void id_known(global float *data)
{
    int id = get_global_id(0);
    if (id == 0) {
        data += id;
        SCALE(70);
    }
}

kernel void id_bounded(global float *data)
{
    size_t id = get_global_id(0);
    if (id > 0)
        return;
    data += 100 * id;
    SCALE(100);
}

kernel void id_in_switch(global float *data)
{
    switch (get_global_id(0)) {
    case 0:
        SCALE(100);
    }
}

kernel void id_in_sum(global float *data)
{
    if (get_global_id(0) - get_global_offset(0) == 0)
        SCALE(100);
}

kernel void per_group(global float *data)
{
    data += 128 * get_group_id(0);
    SCALE(100);
}

static __attribute__((noinline)) void raise(global uint *data)
{
    for (int i = 0; i < 50; i++)
        data[i] = max(data[i], 40u);
}

kernel void in_callee(global uint *data)
{
    raise(data);
}

kernel void saturated(global int *data)
{
    for (int i = 0; i < 100; i++)
        data[i] = convert_char_sat(data[i]);
}
