// A barrier keeps its group in every environment, and flags may be known only at run time.
// RUN: %clang_cc1 -triple spir64 -O1 -cl-std=CL2.0 -finclude-default-header -fdeclare-opencl-builtins -emit-llvm-bc %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: llvm-spirv -r --spirv-target-env=CL1.2 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=OLD
// RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=NEW

// CHECK: OpControlBarrier %uint_2 %uint_2 %uint_272
// CHECK: OpControlBarrier %uint_3 %uint_1 %uint_528
// CHECK: OpMemoryBarrier %uint_2 %uint_514
// CHECK: OpMemoryBarrier %uint_0 %uint_2052
// OLD: @_Z7barrierj(i32 1)
// OLD: @_Z17sub_group_barrierj(i32 2)
// OLD: @_Z9mem_fencej(i32 2)
// NEW: @_Z18work_group_barrierj12memory_scope(i32 1, i32 1)
// NEW: @_Z17sub_group_barrierj12memory_scope(i32 2, i32 2)
// NEW: @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 2, i32 2, i32 1)
// NEW: @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 4, i32 3, i32 3)
kernel void constants(void) {
  barrier(CLK_LOCAL_MEM_FENCE);
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
  read_mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_release, memory_scope_all_svm_devices);
}

// CHECK: [[BITS:%[a-z0-9_]+]] = OpFunctionCall %uint %__translate_ocl_memory_fence
// CHECK: [[SEMANTICS:%[a-z0-9_]+]] = OpBitwiseOr %uint [[BITS]] %uint_16
// CHECK: OpControlBarrier %uint_2 %uint_2 [[SEMANTICS]]
// NEW: @variable(i32 [[FLAGS:%[a-z0-9]+]])
// NEW-NOT: __translate
// NEW: @_Z18work_group_barrierj12memory_scope(i32 [[FLAGS]], i32 1)
// NEW-NOT: __translate
kernel void variable(uint flags) { barrier(flags); }
