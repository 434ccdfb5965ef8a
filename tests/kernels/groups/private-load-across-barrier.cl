// A value is loaded from private memory before a barrier, and that memory is overwritten after it.
//! case long-loop
//! run long_loop --global 4 --local 4  int[4]  int[128]:step(0,1)
//! expect out 6, 38, 70, 102
kernel void long_loop(global int *out, global int *data)
{
    int id = get_local_id(0), own[32];
    for (int k = 0; k < 32; k++)
        own[k] = data[32 * id + k];
    int kept = own[6];
    barrier(CLK_LOCAL_MEM_FENCE);
    own[6] = -1;
    for (int k = 0; k < 32; k++)
        data[32 * id + k] = own[k];
    out[id] = kept;
}

//! case short-loop
//! run short_loop --global 4 --local 4  int[4]  int[32]:step(0,1)
//! expect out 2, 10, 18, 26
#define MIX(x) ((int)mul_hi((uint)((x) ^ 0x1234567) * 77777u, 0x98765431u) + k)
#define MIX4(x) MIX(MIX(MIX(MIX(x))))
#define SLOWLY(x) (MIX4(MIX4(MIX4(x))) * (data[0] & 0x100) + x)
kernel void short_loop(global int *out, global const int *data)
{
    int id = get_local_id(0), own[8], sum = 0;
    for (int k = 0; k < 8; k++)
        own[k] = SLOWLY(data[8 * id + k]);
    int kept = own[2];
    barrier(CLK_LOCAL_MEM_FENCE);
    own[2] = -1;
    for (int k = 0; k < 8; k++)
        sum |= SLOWLY(own[k]);
    out[id] = kept + sum + 1;
}

//! case chosen-address
//! run chosen_address --global 4 --local 4  int[4] 1
//! expect out step(0,3)
kernel void chosen_address(global int *out, int which)
{
    int id = get_local_id(0), first[2] = { id, 2 * id }, second[2] = { 0, 3 * id };
    int *row = which ? second : first;
    int kept = row[which];
    barrier(CLK_LOCAL_MEM_FENCE);
    row[which] = -1;
    out[id] = kept + second[1] + 1;
}

//! case stored-address
//! run stored_address --global 4 --local 4  int[4] 1
//! expect out step(0,3)
kernel void stored_address(global int *out, int which)
{
    int id = get_local_id(0), first = 0, second = 0;
    int *places[2] = { &first, &second };
    *places[which] = 3 * id;
    int kept = second;
    barrier(CLK_LOCAL_MEM_FENCE);
    *places[which] = -1;
    out[id] = kept + first;
}

// The array stays in memory for kiln, but the driver splits it, and nothing writes its first byte.
//! case never-written
//! run never_written --global 4 --local 4  int[4] 2
//! expect out step(0,2)
kernel void never_written(global int *out, int turns)
{
    int id = get_local_id(0), sum = 0;
    char own[2];
    own[1 + (id & 4) * (id & 8) % 32] = id;
    for (int turn = 0; turn < turns; turn++) {
        sum += own[1];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[id] = sum;
}
