// Param Size and Param Align are the literal's own, which no runtime checks. The ND-range and the
// local sizes are pointers, which runtimes need. All of it survives round trips, which add nothing.
// DEFINE: %{level} =
// DEFINE: %{check} = clang --target=spir64 -cl-std=CL2.0 %{level} -emit-llvm -c %s -o %t.bc && \
// DEFINE:   llvm-spirv %t.bc -o %t.1.spv && spirv-val %t.1.spv && spirv-dis %t.1.spv | FileCheck %s
// DEFINE: %{environment} =
// DEFINE: %{again} = llvm-spirv -r --spirv-target-env=%{environment} %t.1.spv -o - | llvm-spirv -o %t.2.spv && \
// DEFINE:   spirv-val %t.2.spv && spirv-dis %t.2.spv | FileCheck %s && \
// DEFINE:   llvm-spirv -r --spirv-target-env=%{environment} %t.2.spv -o - | llvm-spirv -o %t.3.spv && \
// DEFINE:   llvm-spirv -r --spirv-target-env=%{environment} %t.3.spv -o - | llvm-spirv -o %t.4.spv && \
// DEFINE:   cmp %t.3.spv %t.4.spv

// REDEFINE: %{level} = -O0
// RUN: %{check}
// REDEFINE: %{environment} = CL1.2
// RUN: %{again}
// REDEFINE: %{level} = -O2
// RUN: %{check}
// REDEFINE: %{environment} = CL2.0
// RUN: %{again}
// REDEFINE: %{environment} = SPV-IR
// RUN: %{again}

// CHECK-NOT: FunctionPointer
// CHECK: OpEnqueueKernel {{.*}} %uint_25 %uint_8{{$}}
// CHECK: OpEnqueueKernel {{.*}} %uint_256 %uint_128 %{{[^ ]+}} %{{[^ ]+$}}
// CHECK: OpEnqueueKernel {{.*}} %uint_16 %uint_8{{$}}

kernel void parent(global long16 *out, char small, long16 wide, uint bytes) {
  queue_t queue = get_default_queue();
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ out->x = small; });
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1),
                 ^(local void *first, local void *second) { *out = wide; }, bytes, 8u);
  clk_event_t done;
  enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), 0, 0, &done, ^{});
  release_event(done);
}
