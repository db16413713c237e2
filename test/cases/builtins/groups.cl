// A group function's name holds its scope and its kind of scan.
// RUN: %clang_cc1 -triple spir64 -O1 -cl-std=CL2.0 -finclude-default-header -fdeclare-opencl-builtins -emit-llvm-bc %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=BACK

kernel void groups(global int *i, global uint *u, global float *f, local float *l) {
  // CHECK: OpGroupUMin %uint %uint_2 ExclusiveScan
  // BACK: @_Z29work_group_scan_exclusive_minj(
  u[0] = work_group_scan_exclusive_min(u[0]);
  // CHECK: OpGroupFAdd %float %uint_3 Reduce
  // BACK: @_Z20sub_group_reduce_addf(
  f[0] = sub_group_reduce_add(f[0]);
  // CHECK: OpGroupNonUniformSMax %uint %uint_3 ClusteredReduce {{.*}} %uint_4
  // BACK: @_Z30sub_group_clustered_reduce_maxij(i32 {{.*}}, i32 4)
  i[0] = sub_group_clustered_reduce_max(i[0], 4);
  // CHECK: [[FLAG:%[a-z0-9_]+]] = OpINotEqual %bool
  // CHECK: [[ANY:%[a-z0-9_]+]] = OpGroupAny %bool %uint_2 [[FLAG]]
  // CHECK: OpSelect %uint [[ANY]] %uint_1 %uint_0
  // BACK: @_Z14work_group_anyi(
  i[1] = work_group_any(i[1]);
  // CHECK: OpGroupBroadcast %float %uint_2
  // BACK: @_Z20work_group_broadcastfmm(float {{.*}}, i64 1, i64 2)
  f[1] = work_group_broadcast(f[1], 1, 2);
  // CHECK: OpGroupAsyncCopy {{.*}} %uint_2 {{.*}} %ulong_8 %ulong_1
  // BACK: @_Z29async_work_group_strided_copyPU3AS3fPU3AS1Kfmm9ocl_event({{.*}}, i64 8, i64 1,
  event_t copied = async_work_group_copy(l, f, 8, 0);
  // CHECK: OpGroupWaitEvents %uint_2 %uint_1
  wait_group_events(1, &copied);
}
