// A range keeps its offset, its global size and its local size apart.
// REQUIRES: device-enqueue
// RUN: execute case %s
// LAUNCH: k
// ARG: int[8] -> 5 7 4 3 2 1 1 1

kernel void k(global int *out) {
  const size_t offset[] = {5, 7}, total[] = {4, 3}, group[] = {2, 1};
  void (^report)(void) = ^{
    if (get_global_linear_id() == 0)
      for (int i = 0; i < 2; i++) {
        out[i] = get_global_offset(i);
        out[2 + i] = get_global_size(i);
        out[4 + i] = get_local_size(i);
      }
  };
  out[6] = get_kernel_work_group_size(report) >= 2;
  out[7] = get_kernel_preferred_work_group_size_multiple(report) >= 1;
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL,
                 ndrange_2D(offset, total, group), report);
}
