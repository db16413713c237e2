// Only a compare-exchange that fails writes to `expected`. After a success, another work-item may
// own that memory.
// RUN: %clang_cc1 -triple spir64 -O2 -cl-std=CL2.0 -finclude-default-header -fdeclare-opencl-builtins -emit-llvm-bc %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: llvm-spirv --round-trip --spirv-target-env=CL2.0 %t.bc
// RUN: %if opencl %{ execute case %s %}

// CHECK: [[OLD:%[a-z0-9_]+]] = OpAtomicCompareExchange
// CHECK-NEXT: [[SUCCEEDED:%[a-z0-9_]+]] = OpIEqual %bool [[OLD]]
// CHECK-NEXT: OpBranchConditional [[SUCCEEDED]] [[REST:%[a-z0-9_]+]] [[FAILED:%[a-z0-9_]+]]
// CHECK: [[FAILED]] = OpLabel
// CHECK-NOT: OpLabel
// CHECK: OpStore {{%[a-z0-9_]+}} [[OLD]]
// CHECK-NEXT: OpBranch [[REST]]

// LAUNCH: exchange global=2
// ARG: int[2] 5 6 -> 9 6
// ARG: int[2] 5 7 -> 5 6
// ARG: int[2] -> 1 0
kernel void exchange(global atomic_int *objects, global int *expected, global int *verdicts) {
  size_t id = get_global_id(0);
  verdicts[id] = atomic_compare_exchange_strong(&objects[id], &expected[id], 9);
}
