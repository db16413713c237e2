; LLVM's back ends take these lists only in the section llvm.metadata.
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s

; CHECK-DAG: @llvm.used = appending {{.*}} section "llvm.metadata"
; CHECK-DAG: @llvm.compiler.used = appending {{.*}} section "llvm.metadata"

target triple = "spir64-unknown-unknown"

@g = addrspace(1) global i32 0
@llvm.used = appending addrspace(1) global [1 x ptr addrspace(1)] [ptr addrspace(1) @g], section "llvm.metadata"
@llvm.compiler.used = appending addrspace(1) global [1 x ptr addrspace(1)] [ptr addrspace(1) @g], section "llvm.metadata"
