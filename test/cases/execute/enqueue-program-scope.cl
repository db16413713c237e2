// A program-scope block is both called and enqueued; a later kernel sees what it did.
// REQUIRES: device-enqueue
// RUN: execute case %s
// LAUNCH: start
// LAUNCH: report
// ARG: int[1] -> 6

global int visits;
void (^const visit)(void) = ^{ atomic_inc(&visits); };

kernel void start(void) {
  visit();
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(5), visit);
}

kernel void report(global int *out) { *out = visits; }
