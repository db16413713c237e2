// The kernel queries have the convention that clang and its libraries give them. With another, the
// call is undefined, and the optimiser removes it once the library is linked in.
// RUN: clang --target=spir64 -cl-std=CL2.0 -O2 -DSUB_GROUPS -emit-llvm -c %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv && spirv-val %t.spv
// RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s
// RUN: llvm-spirv -r -S --spirv-target-env=CL2.0 %t.spv -o - | FileCheck %s
// RUN: llvm-spirv -r -S --spirv-target-env=SPV-IR %t.spv -o - | FileCheck %s
// RUN: %if device-enqueue %{ execute case --optimise %s %}
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

// LAUNCH: sizes
// ARG: int[2] -> 1 1
// CHECK: call spir_func i32 @__get_kernel_work_group_size_impl(
// CHECK: call spir_func i32 @__get_kernel_preferred_work_group_size_multiple_impl(
kernel void sizes(global int *out) {
  out[0] = get_kernel_work_group_size(^{ *out = 0; }) > 0;
  out[1] = get_kernel_preferred_work_group_size_multiple(^{}) > 0;
}

// Intel's runtime hangs on a module that holds these two, so they are not run.
#ifdef SUB_GROUPS
// CHECK: call spir_func i32 @__get_kernel_sub_group_count_for_ndrange_impl(
// CHECK: call spir_func i32 @__get_kernel_max_sub_group_size_for_ndrange_impl(
kernel void sub_groups(global int *out) {
  out[0] = get_kernel_sub_group_count_for_ndrange(ndrange_1D(8), ^{});
  out[1] = get_kernel_max_sub_group_size_for_ndrange(ndrange_1D(8), ^{});
}
#endif
