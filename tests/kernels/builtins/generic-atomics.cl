// Atomics on a pointer that is global for some work-items and local for others.
//! targets opencl
//! options -cl-std=CL3.0
//! run count --global 4 --local 4  int[]:10,0
//! expect out 14, 22
kernel void count(global atomic_int *out)
{
    local atomic_int shared;
    int id = get_local_id(0);
    if (!id)
        atomic_init(&shared, 20);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_int *counter = id & 1 ? (atomic_int *)out : (atomic_int *)&shared;
    atomic_fetch_add(counter, id);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!id)
        atomic_store(out + 1, atomic_load(&shared));
}
