// PoCL saves an address, or a part of one, that lives across a barrier. It must not load from there again.
//! targets opencl
//! run private_twice --global 4 --local 4  uint[4]  uint[]:10,20,30,40  0
//! expect out 1007, 2007, 3007, 4007
//! run two_loads --global 4 --local 4  uint[4]:step(10,10)
//! expect out 11, 21, 31, 41
//! run in_turns --global 4 --local 4  uint[4]  3
//! expect out 6
//! run pointer --global 4 --local 4  uint[4]:step(10,1)  2
//! expect out 110, 111, 12, 13
//! case plain
// PoCL is wrong with this option, from source too, so the loader keeps it back.
//! case opt-disable
//! options -cl-opt-disable
//! modes default
__attribute__((noinline)) static void wait(void)
{
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

kernel void private_twice(global uint *out, global const uint *in, uint zero)
{
    uint own[4];
    for (int i = 0; i < 4; i++)
        own[(i + zero) % 4] = in[get_local_id(0)] + i;
    uint first = own[0];
    own[zero] = 7;
    wait();
    uint second = own[0];
    own[zero] = 9;
    wait();
    out[get_local_id(0)] = 100 * first + second + own[zero] - 9;
}

kernel void two_loads(global uint *out)
{
    local uint shared[4];
    size_t id = get_local_id(0);
    shared[id] = id + 1;
    wait();
    uint first = shared[0];
    wait();
    uint second = out[id];
    shared[id] = 100;
    out[id] = 0;
    wait();
    out[id] = first + second;
}

// LLVM takes what does not change out of the loop, and so across its barriers.
kernel void in_turns(global uint *out, uint turns)
{
    local uint shared;
    shared = 1;
    for (uint turn = 0; turn < turns; turn++) {
        wait();
        uint seen = shared;
        wait();
        if (get_local_id(0) == 0)
            shared = turn + 2;
        wait();
        out[get_local_id(0)] += seen;
    }
}

kernel void pointer(global uint *out, uint turns)
{
    global uint *local slot;
    for (uint turn = 0; turn < turns; turn++) {
        slot = out + turn;
        wait();
        global uint *seen = slot;
        wait();
        slot = out + 3;
        wait();
        if (get_local_id(0) == 2)
            *seen += 100;
        wait();
    }
}
