// No driver here reorders them, so this looks for the fences.
//! options -cl-std=CL3.0
//! targets vulkan1.1+all
//! case sequential
//! options -DORDER=memory_order_seq_cst
//! has OpMemoryBarrier.*\n.*OpAtomicLoad.*\n.*OpMemoryBarrier
//! has OpMemoryBarrier.*\n.*OpAtomicIAdd.*\n.*OpMemoryBarrier
//! has OpMemoryBarrier.*\n.*OpAtomicStore.*\n.*OpMemoryBarrier
//! run ordered  int[]:5,1,0
//! expect p 5, 6, 1
//! case relaxed
//! options -DORDER=memory_order_relaxed
//! lacks OpMemoryBarrier
kernel void ordered(global atomic_int *p)
{
    int old = atomic_fetch_add_explicit(p + 1, atomic_load_explicit(p, ORDER), ORDER);
    atomic_store_explicit(p + 2, old, ORDER);
}
