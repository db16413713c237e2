; An array of length zero takes no space in a constant address, wherever that stands.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r %t.spv -o - | opt -S -O2 | FileCheck %s
; RUN: llvm-spirv --spirv-lower-const-expr=false %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r %t.spv -o - | opt -S -O2 | FileCheck %s
; CHECK-COUNT-4: ret i32 30{{$}}
target triple = "spir64"

%packet = type { i32, [0 x i32] }
@words = internal addrspace(2) constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]
@third = internal addrspace(2) constant ptr addrspace(2) getelementptr (%packet, ptr addrspace(2) @words, i64 2)
@nested = internal addrspace(2) constant { ptr addrspace(2) } { ptr addrspace(2) getelementptr (%packet, ptr addrspace(2) getelementptr (%packet, ptr addrspace(2) @words, i64 1), i64 0, i32 1, i64 0) }

define spir_func i32 @initialiser() {
  %p = load ptr addrspace(2), ptr addrspace(2) @third
  %r = load i32, ptr addrspace(2) %p
  ret i32 %r
}

define spir_func i32 @member_of_initialiser() {
  %p = load ptr addrspace(2), ptr addrspace(2) @nested
  %r = load i32, ptr addrspace(2) %p
  ret i32 %r
}

define spir_func i32 @operand() {
  %r = load i32, ptr addrspace(2) getelementptr (%packet, ptr addrspace(2) @words, i64 2)
  ret i32 %r
}

define spir_func i32 @member_of_operand() {
  %p = extractvalue { ptr addrspace(2) } { ptr addrspace(2) getelementptr (%packet, ptr addrspace(2) @words, i64 1, i32 1) }, 0
  %r = load i32, ptr addrspace(2) %p
  ret i32 %r
}
