// One program in each flavour of debug information.
// RUN: %{snapshot} debug-legacy CL2.0 -O1 -g -- --spirv-debug-info-version=legacy
// RUN: %{snapshot} debug-opencl CL2.0 -O1 -g -- --spirv-debug-info-version=ocl-100
// RUN: %{snapshot} debug-100 CL2.0 -O1 -g -- --spirv-debug-info-version=nonsemantic-shader-100
// RUN: %{snapshot} debug-200 CL2.0 -O1 -g -- --spirv-debug-info-version=nonsemantic-shader-200

typedef struct { int weights[2]; enum { OFF, ON } state; } Cell;
global int calls;

static int weigh(int x) { return x * 3; }

kernel void debug(global Cell *cell) {
  int weight = weigh(cell->weights[1]);
  if (cell->state == ON)
    calls = weight;
}
