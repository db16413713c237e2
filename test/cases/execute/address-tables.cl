// A driver finds the variables whose addresses an initialiser lists.
// REQUIRES: opencl
// RUN: execute case %s

constant int low = 7, high = 9;
constant int *constant limits[] = {&low, &high};
constant char *constant months[] = {"Jan", "Feb"};

// LAUNCH: look_up global=2
// ARG: int[4] -> 7 74 9 70
kernel void look_up(global int *out) {
  size_t i = get_global_id(0);
  out[2 * i] = *limits[i];
  out[2 * i + 1] = months[i][0];
}
