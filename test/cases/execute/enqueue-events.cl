// Events and a marker order three children, of which one takes local memory.
// REQUIRES: device-enqueue
// RUN: execute case %s
// LAUNCH: k
// ARG: int[4] 1 2 3 -> 299 199 99 1

kernel void k(global int *data) {
  queue_t queue = get_default_queue();
  clk_event_t gate = create_user_event(), scaled, marked, mirrored;
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(3), 1, &gate, &scaled,
                 ^{ data[get_global_id(0)] *= 100; });
  enqueue_marker(queue, 1, &scaled, &marked);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(3, 3), 1, &marked, &mirrored,
                 ^(local void *shared) {
                   ((local int *)shared)[2 - get_local_id(0)] = data[get_local_id(0)];
                   barrier(CLK_LOCAL_MEM_FENCE);
                   data[get_local_id(0)] = ((local int *)shared)[get_local_id(0)];
                 }, 12u);
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(3), 1, &mirrored, NULL,
                 ^{ data[get_global_id(0)] -= 1; });
  data[3] = is_valid_event(gate);
  set_user_event_status(gate, CL_COMPLETE);
  release_event(gate);
  release_event(scaled);
  release_event(marked);
  release_event(mirrored);
}
