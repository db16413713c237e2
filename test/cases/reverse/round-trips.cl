// A module that has made the trip once no longer grows.
// RUN: %clang_cc1 -triple spir64 -finclude-default-header -fdeclare-opencl-builtins -O2 -emit-llvm-bc %s -o %t.bc
// RUN: llvm-spirv %t.bc -o - | llvm-spirv -r -o - | llvm-spirv -o - | llvm-spirv -r -S -o %t.second.ll
// RUN: llvm-spirv %t.second.ll -o - | llvm-spirv -r -o - | llvm-spirv -o - | llvm-spirv -r -S -o %t.fourth.ll
// RUN: grep -c '' %t.second.ll > %t.lines
// RUN: grep -c '' %t.fourth.ll | diff - %t.lines

kernel void scale(global float4 *data, global int *count, uint axis) {
  data[get_global_id(0)] *= convert_float(get_local_size(axis));
  barrier(CLK_GLOBAL_MEM_FENCE);
  atomic_add(count, isnan(data[0].x));
}
