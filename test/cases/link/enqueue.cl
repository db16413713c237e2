// Two inputs have a static function of one name that enqueues a block. Each keeps its own kernel.
// DEFINE: %{compile} = clang --target=spir64 -cl-std=CL2.0 -O2 -emit-llvm -c %s
// RUN: %{compile} -DNAME=first -DVALUE=11 -o %t.first.bc
// RUN: %{compile} -DNAME=second -DVALUE=22 -o %t.second.bc
// RUN: llvm-spirv %t.first.bc -o %t.first.spv
// RUN: llvm-spirv --link %t.first.spv %t.second.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: OpEntryPoint Kernel %[[FIRST:[^ ]+]] "__fill_block_invoke_kernel"
// CHECK: OpEntryPoint Kernel %[[SECOND:[^ ]+]] "__fill_block_invoke_kernel.{{[0-9]+}}"
// CHECK: OpEnqueueKernel {{.*}} %[[FIRST]] %
// CHECK: OpStore {{.*}} %uint_11
// CHECK: OpEnqueueKernel {{.*}} %[[SECOND]] %
// CHECK: OpStore {{.*}} %uint_22

static void fill(global int *out) {
  enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{
    *out = VALUE;
  });
}

kernel void NAME(global int *out) { fill(out); }
