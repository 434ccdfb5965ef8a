// Orders that SPIR-V forbids for an operation become the nearest that it allows.
//! options -cl-std=CL3.0 -w
//! targets opencl
//! case orders
//! run orders int[]:1,1,1,0 int[1]
//! expect objects 2, 1, 4, 5
//! expect seen 2
//! case cluster
//! options -DCLUSTER
//! error odd-orders.cl:27:.*cluster must be a constant
kernel void orders(global atomic_int *objects, global int *seen)
{
    int one = 1, nine = 9;
    atomic_compare_exchange_strong_explicit(objects, &one, 2, memory_order_relaxed, memory_order_acquire,
                                            memory_scope_device);
    atomic_compare_exchange_strong_explicit(objects + 1, &nine, 3, memory_order_release, memory_order_seq_cst,
                                            memory_scope_device);
    atomic_compare_exchange_strong_explicit(objects + 2, &one, 4, memory_order_acq_rel, memory_order_acq_rel,
                                            memory_scope_device);
    atomic_store_explicit(objects + 3, 5, memory_order_acq_rel);
    *seen = atomic_load_explicit(objects, memory_order_acq_rel);
}

#ifdef CLUSTER
kernel void cluster(global int *data, uint size)
{
    *data = sub_group_clustered_reduce_add(*data, size);
}
#endif
