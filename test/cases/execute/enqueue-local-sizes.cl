// Each local argument of a block gets memory of its own, of a size known only at run time.
// REQUIRES: device-enqueue
// RUN: execute case %s
// LAUNCH: k
// ARG: int[4] -> 30 21 12 3
// ARG: uint 4

kernel void k(global int *out, uint count) {
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(count, count),
                 ^(local void *first, local void *second) {
                   local int *tens = first;
                   local char *units = second;
                   size_t id = get_local_id(0);
                   tens[count - 1 - id] = 10 * id;
                   units[id] = id;
                   barrier(CLK_LOCAL_MEM_FENCE);
                   out[id] = tens[id] + units[id];
                 }, 4 * count, count);
}
