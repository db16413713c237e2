// Operands change places, and semantics name the memory that the pointer points into.
// RUN: %clang_cc1 -triple spir64 -O1 -cl-std=CL2.0 -finclude-default-header -fdeclare-opencl-builtins -emit-llvm-bc %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: llvm-spirv -r --spirv-target-env=CL1.2 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=OLD
// RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=NEW

kernel void atomics(local int *l, global uint *g, global atomic_int *a, global int *out) {
  // CHECK: OpAtomicCompareExchange %uint {{%[a-z0-9_]+}} %uint_2 %uint_256 %uint_256 %uint_9 %uint_7
  // OLD: @_Z14atomic_cmpxchgPU3AS3Viii(ptr addrspace(3) {{.*}}, i32 7, i32 9)
  // NEW: store i32 7, ptr %expected
  // NEW: @_Z39atomic_compare_exchange_strong_explicit{{.*}}, i32 9, i32 0, i32 0, i32 1)
  out[0] = atomic_cmpxchg(l, 7, 9);
  // CHECK: OpAtomicUMin %uint {{%[a-z0-9_]+}} %uint_2 %uint_512 %uint_5
  // OLD: @_Z10atomic_minPU3AS1Vjj(
  // NEW: @_Z25atomic_fetch_min_explicitPU3AS4VU7_Atomicjj
  out[1] = atomic_min(g, 5u);
  // CHECK: OpAtomicIDecrement
  // OLD: @_Z10atomic_decPU3AS3Vi(
  // NEW: @_Z25atomic_fetch_sub_explicit{{.*}}, i32 1, i32 0, i32 1)
  out[2] = atomic_dec(l);
  // CHECK: OpAtomicSMax %uint {{%[a-z0-9_]+}} %uint_1 %uint_528 %uint_3
  // NEW: @_Z25atomic_fetch_max_explicitPU3AS4VU7_Atomicii{{.*}}, i32 3, i32 5, i32 2)
  out[3] = atomic_fetch_max(a, 3);
  // CHECK: OpAtomicStore {{%[a-z0-9_]+}} %uint_3 %uint_516 %uint_6
  // NEW: @_Z21atomic_store_explicit{{.*}}, i32 6, i32 3, i32 4)
  atomic_store_explicit(a, 6, memory_order_release, memory_scope_sub_group);
}

// The pointer is cast to a generic one, for which OpenCL C 1.2 has no function.
// OLD-LABEL: @load(
// OLD: load atomic float, ptr addrspace(4) {{.*}} syncscope("device") seq_cst
float load(global atomic_float *real) { return atomic_load(real); }
