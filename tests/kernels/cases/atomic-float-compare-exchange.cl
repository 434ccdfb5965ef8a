// C11-style atomics: float compare-exchange with write-back of the expected value, flags and fetch operations.
//! options -cl-std=CL3.0
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 2ab06892
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  local atomic_float total;
  local atomic_uint bits;
  local atomic_flag flags[16];
  uint l = get_local_id(0), x = in[g];
  if (l == 0) { atomic_init(&total, 0.5f); atomic_init(&bits, 0); }
  atomic_flag_clear_explicit(&flags[l], memory_order_relaxed, memory_scope_work_group);
  barrier(CLK_LOCAL_MEM_FENCE);
  float expected = -1.0f;
  while (!atomic_compare_exchange_strong_explicit(&total, &expected, expected + (float)(x >> 20),
             memory_order_relaxed, memory_order_relaxed, memory_scope_work_group))
    ;
  atomic_fetch_or_explicit(&bits, 1u << (x >> 27), memory_order_relaxed, memory_scope_work_group);
  if (x & 0x100)
    o[2] = 2 + atomic_flag_test_and_set_explicit(&flags[l], memory_order_relaxed, memory_scope_work_group);
  barrier(CLK_LOCAL_MEM_FENCE);
  o[0] = as_uint(atomic_load_explicit(&total, memory_order_relaxed, memory_scope_work_group));
  o[1] = atomic_load_explicit(&bits, memory_order_relaxed, memory_scope_work_group);
  o[3] = atomic_flag_test_and_set_explicit(&flags[l ^ 1], memory_order_relaxed, memory_scope_work_group);
}
