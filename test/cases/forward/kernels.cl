// Attributes become execution modes. An interface lists what a kernel reaches through calls: all
// variables from SPIR-V 1.4 on, and before that only inputs.
// RUN: clang --target=spir64 -cl-std=CL2.0 -O0 -fno-discard-value-names -emit-llvm -c %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,NEW
// RUN: llvm-spirv %t.bc --spirv-max-version=1.2 -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,OLD

// NEW: OpEntryPoint Kernel %[[#COUNTING:]] "counting" %total %__spirv_BuiltInGlobalInvocationId{{$}}
// OLD: OpEntryPoint Kernel %[[#COUNTING:]] "counting" %__spirv_BuiltInGlobalInvocationId{{$}}
// CHECK-NEXT: OpEntryPoint Kernel %[[#ADDING:]] "adding"{{$}}
// CHECK-NEXT: OpExecutionMode %[[#COUNTING]] LocalSize 8 4 1
// CHECK-NEXT: OpExecutionMode %[[#ADDING]] VecTypeHint 262149
// CHECK-NEXT: OpExecutionMode %[[#ADDING]] ContractionOff
// CHECK-NOT: OpExecutionMode

global ulong total;

void count(void) { total += get_global_id(0); }

__attribute__((reqd_work_group_size(8, 4, 1))) kernel void counting(void) { count(); }

__attribute__((vec_type_hint(float4))) kernel void adding(global float *x) { x[0] = x[1] + x[2]; }
