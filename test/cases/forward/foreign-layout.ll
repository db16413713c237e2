; In this layout an i64 is aligned to 4 and a vector of 16 bytes to 8. Every field stays at its byte.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r %t.spv -o - | opt -S -passes='default<O2>' | FileCheck %s
; RUN: not llvm-spirv --spirv-legalize=false %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED
; REFUSED: the data layout "e-i64:32-v128:64" has other alignments than OpenCL
target datalayout = "e-i64:32-v128:64"
target triple = "spir64"

%pair = type { i32, i64 }
%tail = type { i64, i32 }

@table = internal addrspace(1) constant [2 x %tail] [%tail { i64 1, i32 2 }, %tail { i64 3, i32 4 }]

; CHECK-LABEL: @stored_whole(
; CHECK-NEXT: ret i64 7
define spir_func i64 @stored_whole() {
  %pair = alloca %pair
  store %pair { i32 1, i64 7 }, ptr %pair
  %second = getelementptr i8, ptr %pair, i64 4
  %x = load i64, ptr %second, align 4
  ret i64 %x
}

; CHECK-LABEL: @initialiser(
; CHECK-NEXT: ret i32 4
define spir_func i32 @initialiser() {
  %last = getelementptr i8, ptr addrspace(1) @table, i64 20
  %x = load i32, ptr addrspace(1) %last
  ret i32 %x
}

; CHECK-LABEL: @constant_address(
; CHECK-NEXT: ret i32 4
define spir_func i32 @constant_address() {
  %x = load i32, ptr addrspace(1) getelementptr (%tail, ptr addrspace(1) @table, i64 1, i32 1)
  ret i32 %x
}

; CHECK-LABEL: @offset(
; CHECK-NEXT: getelementptr i8, ptr addrspace(1) %base, i64 44
define spir_func ptr addrspace(1) @offset(ptr addrspace(1) %base) {
  %field = getelementptr { i8, <4 x i32>, [2 x %pair] }, ptr addrspace(1) %base, i64 0, i32 2, i64 1, i32 1
  %next = getelementptr i32, ptr addrspace(1) %field, i64 1
  ret ptr addrspace(1) %next
}
