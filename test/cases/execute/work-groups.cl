// Work-items of each group rotate their values through local memory.
// REQUIRES: opencl
// RUN: execute case %s
// LAUNCH: k global=6 local=3 offset=1
// ARG: int[7] 9 1 2 3 4 5 6 -> 9 2 3 1 105 106 104

kernel void k(global int *data) {
  local int shared[3];
  shared[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = shared[(get_local_id(0) + 1) % 3] + 100 * get_group_id(0);
}
