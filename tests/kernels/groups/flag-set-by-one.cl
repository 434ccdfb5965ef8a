// Every work-item clears a local variable, and one then sets it. That does not make the variable private.
//! run scalar --global 4 --local 4  int[4]
//! expect out 7
//! run array --global 4 --local 4  int[4]
//! expect out 8
kernel void scalar(global int *out)
{
    local int flag;
    flag = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 2)
        flag = 7;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = flag;
}

kernel void array(global int *out)
{
    local int flags[2];
    flags[0] = 1;
    flags[1] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 2)
        flags[1] = 7;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = flags[0] + flags[1];
}
