// A device address that is used both in a loop and after it. SwiftShader crashes on a phi of pointers.
//! run store  int[2]:5,0  ulong[1]
//! run follow  kept(0)  kept(1)
//! expect data 2, 7
//! targets vulkan1.3+all,addressing=physical
//! lacks OpPhi %_ptr
kernel void store(global int *data, global ulong *link)
{
    *(global int *global *)link = data;
}

kernel void follow(global int *data, global ulong *link)
{
    global int *p = *(global int *global *)link;
    do
        data[1] += 1;
    while (--*p > 2);
    data[1] += 2 * *p;
}
