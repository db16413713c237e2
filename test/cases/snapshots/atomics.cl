// Atomics of both generations, fences and barriers.
// RUN: %{snapshot} atomics CL1.2,CL2.0,SPV-IR -O2

kernel void atomics(global int *old, global atomic_uint *new, local atomic_int *shared,
                    global atomic_flag *flag) {
  old[1] = atomic_add(old, 2) + atomic_min(old, -3) + atomic_cmpxchg(old, 4, 5) + atomic_inc(old);
  old[2] = atomic_fetch_max_explicit(new, 6u, memory_order_acquire, memory_scope_work_group);
  atomic_store_explicit(shared, 7, memory_order_release, memory_scope_device);
  barrier(CLK_LOCAL_MEM_FENCE);
  int expected = 8;
  old[3] = atomic_compare_exchange_strong(shared, &expected, 9);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device);
  old[4] = atomic_flag_test_and_set(flag);
}
