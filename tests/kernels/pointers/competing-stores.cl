// Of the work-items that store to one byte or short at once, one wins.
//! run vote --global 8 --local 8  int[4]  uchar[4]
//! expect out 1, 1, 1, 1
kernel void vote(global int *out, global uchar *byte)
{
    local struct {
        int winners;
        short who, pad;
    } s;
    int me = get_local_id(0);
    if (!me)
        s.winners = 0;
    s.who = 1 << me;
    byte[1] = 1 << me;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (s.who == 1 << me)
        atomic_inc(&s.winners);
    if (byte[1] == 1 << me)
        atomic_inc(out + 2);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[0] = s.winners;
    out[1] = popcount(s.who);
    out[3] = popcount(byte[1]);
}
