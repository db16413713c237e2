// Some instructions cannot take an untyped pointer, and get a typed one.
// REQUIRES: recent-spirv-tools
// RUN: clang --target=spir64 -cl-std=CL2.0 -O1 -emit-llvm -c %s -o %t.bc
// RUN: llvm-spirv --spirv-ext=+SPV_KHR_untyped_pointers %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-spirv | spirv-val

// CHECK: OpTypeUntypedPointerKHR CrossWorkgroup
// CHECK: OpLifetimeStart
// CHECK: [[TYPED:%[0-9]+]] = OpBitcast %_ptr_{{.*}}_float
// CHECK-NEXT: vloadn %{{.*}} [[TYPED]] 2

kernel void k(global float *reals, global int *numbers, local float *shared,
              global atomic_int *counter, global atomic_flag *flag, read_only pipe int packets) {
  int expected = 0;
  vstore2(vload2(1, reals), 0, reals);
  reals[0] = frexp(reals[1], numbers) + modf(reals[2], reals) + sincos(reals[3], reals);
  printf("%d %s\n", numbers[0], "text");
  prefetch(reals, 4);
  event_t copied = async_work_group_copy(shared, reals, 4, 0);
  wait_group_events(1, &copied);
  atomic_compare_exchange_strong(counter, &expected, 2);
  atomic_flag_clear(flag);
  read_pipe(packets, &expected);
  clk_event_t done;
  enqueue_marker(get_default_queue(), 0, 0, &done);
  capture_event_profiling_info(done, CLK_PROFILING_COMMAND_EXEC_TIME, numbers);
}

// CHECK: OpUntyped{{.*}}PtrAccessChainKHR %{{[^ ]*}} %ulong %
int pick(global int *private *tables, int index) { return *tables[index]; }
