// A block is found by its structure, so a module that is stripped of its names still runs.
// RUN: clang --target=spir64 -cl-std=CL2.0 -O0 -emit-llvm -c %s -o %t.O0.bc
// RUN: clang --target=spir64 -cl-std=CL2.0 -O2 -emit-llvm -c %s -o %t.O2.bc
// DEFINE: %{level} =
// DEFINE: %{check} = opt -S -passes=internalize,strip -internalize-public-api-list=k %t.%{level}.bc -o %t.ll && \
// DEFINE:   not grep "@.*block_invoke" %t.ll && \
// DEFINE:   llvm-spirv %t.ll -o %t.spv && spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s && \
// DEFINE:   sed -n -E "s,^// (LAUNCH|ARG),; \1,p" %s >> %t.ll
// REDEFINE: %{level} = O0
// RUN: %{check}
// RUN: %if device-enqueue %{ execute case --optimise %t.ll %}
// REDEFINE: %{level} = O2
// RUN: %{check}
// RUN: %if device-enqueue %{ execute case --optimise %t.ll %}

// CHECK-COUNT-3: OpEntryPoint Kernel %{{[^ ]+}} "{{[^"]+}}"

// LAUNCH: k
// ARG: int[4] -> 12 6 30 40
// ARG: int 2

int (^const triple)(int) = ^(int x) { return 3 * x; };

kernel void k(global int *out, int n) {
  struct { int values[4]; } table = {{10, 20, 30, 40}};
  int (^plus)(int) = ^(int x) { return x + n; };
  out[0] = plus(10);
  out[1] = triple(n);
  void (^look_up)(void) = ^{ out[2] = table.values[n]; };
  look_up();
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), look_up);
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                 ^(local void *unused) { out[3] = table.values[n + 1]; }, 4u);
}
