// An enqueued block gets its captures, and may itself enqueue one.
// REQUIRES: device-enqueue
// RUN: execute case %s
// LAUNCH: k
// ARG: long[8] -> 7000000002 7000000005 7000000008 0 9 10 11 12
// ARG: char 3

kernel void k(global long *out, char step) {
  long start = 7000000002;
  int4 lanes = (int4)(6, 7, 8, 9) + step;
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(3), ^{
    size_t id = get_global_id(0);
    out[id] = start + id * step;
    if (id == 0)
      enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1),
                     ^{ vstore4(convert_long4(lanes), 1, out); });
  });
}
