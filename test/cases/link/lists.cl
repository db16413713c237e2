// The annotations and the constructors of SPIR-V and of LLVM IR are joined, in either order.
// DEFINE: %{compile} = clang --target=spir64 -x clcpp -emit-llvm -c
// RUN: cat %s | %{compile} - -DNAME=first -o %t.first.bc
// RUN: %{compile} %s -DNAME=second -o %t.second.bc
// RUN: llvm-spirv %t.first.bc -o %t.first.spv
// RUN: llvm-spirv --link %t.first.spv %t.second.bc -o %t.spv
// RUN: spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s
// RUN: llvm-spirv --link %t.second.bc %t.first.spv -o %t.spv
// RUN: spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s

// CHECK-COUNT-2: OpExecutionMode {{.*}} Initializer
// CHECK-DAG: OpDecorate %first UserSemantic "counted"
// CHECK-DAG: OpDecorate %second UserSemantic "counted"

int start();
global int NAME __attribute__((annotate("counted"))) = start();
