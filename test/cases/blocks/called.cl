// A literal keeps its size and its captures, and has null for its function. Calls are direct, and
// a block may return a struct.
// RUN: clang --target=spir64 -cl-std=CL2.0 -O0 -fno-discard-value-names -emit-llvm -c %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s

// CHECK: @__block_literal_global = {{.*}} { i32 16, i32 8, ptr addrspace(4) null }
// CHECK: store ptr addrspace(4) null, ptr %block.invoke
// CHECK: call spir_func void @__{{.*}}_block_invoke(ptr {{.*}}sret(%struct.Pair)
// CHECK: call spir_func i32 @twice_block_invoke(

typedef struct Pair { int first, second; } Pair;

int (^twice)(int) = ^(int x) { return 2 * x; };

kernel void k(global int *out, int captured) {
  Pair (^pair)(int) = ^(int x) { return (Pair){x, captured}; };
  Pair made = pair(1);
  *out = twice(made.first + made.second);
}
