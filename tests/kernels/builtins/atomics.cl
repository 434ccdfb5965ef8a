// OpenCL C 1.x's atomics and C11's, with orders and scopes that are constant and that are not.
//! options -cl-std=CL3.0
//! targets opencl vulkan1.3+all
//! modes default
//! run legacy --global 8 --local 4  int[]:0,0,0,0,0,0,-1,0,0,5,0  long[2]
//! expect out 28,-28,8,-8,-4,-1,-256,255,255,6,8
//! expect wide 0x800000000,-1
//! run c11 --global 8 --local 4  int[8]  float[2]  5  2
//! expect out 28,-4,-1,8,8,1,7,_
//! expect sums 8,-4
//! run exchanges  int[]:1,0,0,0,0,0,0,0
//! expect out 3,0,1,1,1,2,0,1
kernel void legacy(global int *out, global long *wide)
{
    local int count;
    int id = get_global_id(0);
    if (!get_local_id(0))
        count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(out, id);
    atom_sub(out + 1, id);
    atomic_inc(out + 2);
    atomic_dec(out + 3);
    atomic_min(out + 4, id - 4);
    atomic_max((global uint *)out + 5, (uint)(id - 4));
    atomic_and(out + 6, ~(1 << id));
    atomic_or(out + 7, 1 << id);
    atomic_xor(out + 8, 1 << id);
    atomic_cmpxchg(out + 9, 5, 6);
    atomic_inc(&count);
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!get_local_id(0))
        atomic_add(out + 10, count);
    atom_add(wide, 1L << 32);
    atom_max((global ulong *)wide + 1, (ulong)(id - 4));
}

kernel void c11(global atomic_int *out, global atomic_float *sums, int order, int scope)
{
    int id = get_global_id(0);
    atomic_fetch_add(out, id);
    atomic_fetch_min_explicit(out + 1, id - 4, memory_order_relaxed);
    atomic_fetch_max_explicit((global atomic_uint *)out + 2, id - 4, memory_order_acq_rel, memory_scope_device);
    atomic_fetch_add_explicit(out + 3, 1, order, scope);
    int seen = atomic_load(out + 4);
    while (!atomic_compare_exchange_weak(out + 4, &seen, seen + 1))
        continue;
    if (!atomic_flag_test_and_set((global atomic_flag *)out + 7))
        atomic_fetch_add(out + 5, 1);
    atomic_store_explicit(out + 6, 7, memory_order_release);
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, order, scope);
    float sum = 0;
    while (!atomic_compare_exchange_strong(sums, &sum, sum + 1))
        continue;
    atomic_fetch_sub(sums + 1, 0.5f);
}

kernel void exchanges(global int *out)
{
    global atomic_int *object = (global atomic_int *)out;
    out[1] = atomic_compare_exchange_strong(object, out + 2, 2);
    out[3] = atomic_compare_exchange_strong(object, out + 2, 2);
    out[4] = out[2];
    out[5] = atomic_exchange(object, 3);
    global atomic_flag *flag = (global atomic_flag *)out + 6;
    atomic_flag_test_and_set(flag);
    out[7] = atomic_flag_test_and_set(flag);
    atomic_flag_clear(flag);
}
