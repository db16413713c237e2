// A kernel's buffer of numbers keeps its type, however the optimiser has rewritten its accesses.
// RUN: %clang_cc1 -triple spir64 -finclude-default-header -fdeclare-opencl-builtins -emit-llvm-bc -O2 %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s
// RUN: llvm-spirv --round-trip %t.bc

// CHECK: define {{.*}}@mixed({{.*}} !kernel_arg_type ![[TYPES:[0-9]+]]
// CHECK: ![[TYPES]] = !{!"float4*", !"float*", !"short3*", !"long*"}

typedef long count;

kernel void mixed(global const float4 *pixel, global float *out, global short3 *cleared, global count *n) {
  out[1] = pixel->x;
  cleared[2] = 0;
  *(global int *)n = 1;
}

// SPIR-V has no vectors of these lengths.
typedef float float5 __attribute__((ext_vector_type(5)));
typedef struct { long low, high; } int128;

kernel void odd(global float5 *five, global int128 *wide) { wide->high = five->s4; }
