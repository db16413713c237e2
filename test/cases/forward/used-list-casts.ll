; LLVM 19 lists variables of every address space as private pointers, in a global list. SPIR-V has
; no such cast, so the list is left out and its members stay.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s
; RUN: llvm-spirv --round-trip %s

; CHECK-DAG: @table = internal addrspace(2) constant i32 7
; CHECK-DAG: @count = internal addrspace(1) global i32 3

target triple = "spir64-unknown-unknown"

@table = internal addrspace(2) constant i32 7
@count = internal addrspace(1) global i32 3
@llvm.compiler.used = appending addrspace(1) global [2 x ptr] [ptr addrspacecast (ptr addrspace(2) @table to ptr), ptr addrspacecast (ptr addrspace(1) @count to ptr)], section "llvm.metadata"
