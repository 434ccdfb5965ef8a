// A private array's element is chosen before a loop with a barrier and two exits, and used within it.
//! run two_exits --global 64 --local 64  int[64]  int[]:1,5,3
//! expect out step(3,3)
kernel void two_exits(global int *out, global const int *limits)
{
    local int seen[64];
    int id = get_local_id(0), own[8];
    int *sum = &own[limits[0]];
    own[limits[1]] = 9;
    *sum = 0;
    own[limits[2]] = 7;
    for (int turn = 0; turn < limits[1]; turn++) {
        seen[id] = id + 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (turn == limits[2])
            break;
        *sum += seen[id];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[id] = *sum;
}
