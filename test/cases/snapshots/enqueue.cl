// Device-side enqueue: plain, with events, with local sizes, a marker and the queries.
// RUN: %{snapshot} enqueue CL2.0,SPV-IR -O2

kernel void parent(global int *out, long seed) {
  queue_t queue = get_default_queue();
  clk_event_t first, marker;
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(4), ^{ out[0] = seed; });
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(8, 2), 0, NULL, &first,
                 ^(local void *scratch) { out[1] = *(local int *)scratch; }, 64u);
  enqueue_marker(queue, 1, &first, &marker);
  release_event(first);
  out[2] = get_kernel_work_group_size(^{ out[3] = 1; });
  out[4] = get_kernel_preferred_work_group_size_multiple(^{ out[5] = 1; });
}
