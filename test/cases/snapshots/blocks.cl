// Blocks that are called: one with captures, and one at program scope.
// RUN: %{snapshot} blocks CL2.0 -O0

int (^const twice)(int) = ^(int x) { return 2 * x; };

kernel void blocks(global int *out, int step) {
  int (^add)(int) = ^(int x) { return x + step; };
  *out = add(twice(3));
}
