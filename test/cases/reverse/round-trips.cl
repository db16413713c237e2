// A module that has made the trip twice no longer changes, and still does what the source says.
// RUN: %clang_cc1 -triple spir64 -finclude-default-header -fdeclare-opencl-builtins -O2 -emit-llvm-bc %s -o %t.bc
// RUN: llvm-spirv %t.bc -o - | llvm-spirv -r -o - | llvm-spirv -o - | llvm-spirv -r -S -o %t.second.ll
// RUN: llvm-spirv %t.second.ll -o - | llvm-spirv -r -o - | llvm-spirv -o - | llvm-spirv -r -S -o %t.fourth.ll
// RUN: diff %t.second.ll %t.fourth.ll
// RUN: FileCheck %s --input-file=%t.fourth.ll

// CHECK-LABEL: define spir_kernel void @scale(
// CHECK:       call spir_func i64 @_Z14get_local_sizej(
// CHECK:       uitofp i64
// CHECK:       call spir_func i64 @_Z13get_global_idj(i32 0)
// CHECK:       [[SCALED:%.+]] = fmul <4 x float>
// CHECK-NEXT:  store <4 x float> [[SCALED]]
// CHECK-NEXT:  call spir_func void @_Z7barrierj(i32 2)
// CHECK:       call spir_func i32 @_Z5isnanf(
// CHECK:       call spir_func i32 @_Z10atomic_addPU3AS1Vii(

kernel void scale(global float4 *data, global int *count, uint axis) {
  data[get_global_id(0)] *= convert_float(get_local_size(axis));
  barrier(CLK_GLOBAL_MEM_FENCE);
  atomic_add(count, isnan(data[0].x));
}
