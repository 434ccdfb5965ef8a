// A trap ends its work-item, also from a function, and the others go on.
//! case run
//! run direct --global 4  int[4]  2
//! expect out 1, 1, 0, 0
//! run in_callee --global 4  int[4]:1  3
//! expect out 10, 11, 12, 1
//! run between_barriers --global 4 --local 4  int[4]  4
//! expect out 12, 16, 12, 8
// A library's function can only return.
//! case library
//! options -create-library
//! targets opencl
//! modes default
//! has LinkageAttributes "check" Export
//! lacks llvm.trap
kernel void direct(global int *out, int length)
{
    if (get_global_id(0) >= length)
        __builtin_trap();
    out[get_global_id(0)] = 1;
}

__attribute__((noinline)) int check(int index, int length)
{
    if (index >= length)
        __builtin_trap();
    return index;
}

kernel void in_callee(global int *out, int length)
{
    int id = get_global_id(0);
    out[id] = check(id, length) + 10;
}

kernel void between_barriers(global int *out, int length)
{
    local int shared[4];
    int id = get_local_id(0), value = id;
    for (int i = 1; i < length; i++) {
        shared[check(id, length)] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        value += shared[check((id + 1) % 4, length)];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[id] = value;
}
