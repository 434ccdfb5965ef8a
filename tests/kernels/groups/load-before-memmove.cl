// A long memmove or memset becomes a loop, after which PoCL would load `old` again.
//! targets opencl
//! run move --global 4 --local 4  uint[4]  ushort[128]:step(0,1)  1
//! expect out 8, 40, 72, 104
//! run fill --global 4 --local 4  uint[4]  ushort[128]:step(0,1)  40
//! expect out 8, 40, 72, 104
kernel void move(global uint *out, global ushort *data, uint to)
{
    global ushort *mine = data + 32 * get_global_id(0);
    ushort old = mine[8];
    __builtin_memmove(mine + to, mine + 7, 36);
    out[get_global_id(0)] = old;
}

kernel void fill(global uint *out, global ushort *data, uint size)
{
    global ushort *mine = data + 32 * get_global_id(0);
    ushort old = mine[8];
    __builtin_memset(mine, 1, size);
    out[get_global_id(0)] = old;
}
