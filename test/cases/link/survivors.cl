// Debug information, kernels' metadata and specialisation constants survive linking.
// DEFINE: %{compile} = clang --target=spir64 -cl-std=CL2.0 -cl-kernel-arg-info -O1 -g -emit-llvm -c %s
// RUN: %{compile} -DCALLER -o %t.caller.bc
// RUN: %{compile} -o %t.library.bc
// RUN: llvm-spirv %t.caller.bc --preserve-ocl-kernel-arg-type-metadata-through-string -o %t.caller.spv
// RUN: llvm-spirv --link %t.caller.spv %t.library.bc %S/../library/Inputs/constants.spvasm -o %t.spv
// RUN: %if recent-spirv-tools %{ spirv-val %t.spv %}
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: llvm-spirv -r -S --spec-const '1:i32:77' %t.spv -o - | FileCheck %s --check-prefix=BACK

// CHECK-DAG: OpEntryPoint Kernel %[[SIZED:[^ ]+]] "sized"
// CHECK-DAG: OpExecutionMode %[[SIZED]] LocalSize 8 4 2
// CHECK-DAG: OpExecutionMode %[[SIZED]] VecTypeHint
// CHECK-DAG: OpString "kernel_arg_type.sized.count_t*,"
// CHECK-DAG: OpDecorate %[[COUNT:[^ ]+]] SpecId 1
// CHECK-DAG: OpDecorate %[[SCALE:[^ ]+]] SpecId 2
// CHECK-DAG: %[[COUNT]] = OpSpecConstant %uint 5
// CHECK-DAG: %[[SCALE]] = OpSpecConstant %float 0.25

// BACK-DAG: store i32 77,
// BACK-DAG: !DISubprogram(name: "sized"
// BACK-DAG: !DISubprogram(name: "twice"
// BACK-DAG: !DILocalVariable(name: "counts"
// BACK-DAG: !DILocalVariable(name: "single"

typedef int count_t;
count_t twice(count_t single);

#ifdef CALLER
__attribute__((reqd_work_group_size(8, 4, 2), vec_type_hint(float4))) kernel void
sized(global count_t *counts) {
  *counts = twice(*counts);
}
#else
count_t twice(count_t single) { return 2 * single; }
#endif
