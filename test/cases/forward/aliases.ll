; Other modules can link to an exported alias, and a host can launch the alias of a kernel.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=local_name
; RUN: llvm-spirv -r %t.spv -o - | opt -S -passes='default<O2>' | FileCheck %s --check-prefix=VALUE
; RUN: llvm-spirv --round-trip %s
target triple = "spir64"

; CHECK-DAG: OpEntryPoint Kernel %[[FIRST:[^ ]*]] "first"
; CHECK-DAG: OpEntryPoint Kernel %[[SECOND:[^ ]*]] "second"
; CHECK-DAG: OpExecutionMode %[[FIRST]] LocalSize 2 1 1
; CHECK-DAG: OpExecutionMode %[[SECOND]] LocalSize 2 1 1
; CHECK-DAG: LinkageAttributes "counter" Export
; CHECK-DAG: LinkageAttributes "old_name" Export
; CHECK-DAG: LinkageAttributes "oldest_name" Export
; CHECK-DAG: LinkageAttributes "new_name" Export
@storage = internal addrspace(1) global i32 5
@counter = alias i32, ptr addrspace(1) @storage
@oldest_name = weak alias i32 (ptr), ptr @old_name
@old_name = alias i32 (ptr), ptr @new_name
@local_name = internal alias i32 (ptr), ptr @new_name
@second = alias void (ptr addrspace(1)), ptr @first

; VALUE: @counter = {{.*}}global i32 5
; VALUE-LABEL: define {{.*}} @old_name(ptr {{.*}}byval(i32)
; VALUE: add i32 %{{.*}}, 1
define spir_func i32 @new_name(ptr byval(i32) %in) {
  %x = load i32, ptr %in
  %sum = add i32 %x, 1
  ret i32 %sum
}

define spir_kernel void @first(ptr addrspace(1) %out) !reqd_work_group_size !{i32 2, i32 1, i32 1} {
  %x = load i32, ptr addrspace(1) @counter
  store i32 %x, ptr addrspace(1) %out
  ret void
}
