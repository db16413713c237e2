; A variable is no constant, so a constant composite cannot list it as it is.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r %t.spv -o - | opt -S -O2 | FileCheck %s
; RUN: llvm-spirv --round-trip %s
; RUN: llvm-spirv --spirv-ext=+SPV_KHR_untyped_pointers %s -o %t.spv
; RUN: %if recent-spirv-tools %{ spirv-val %t.spv %}
; RUN: llvm-spirv -r %t.spv -o - | opt -S -O2 | FileCheck %s
target triple = "spir64"

%unknown = type opaque

@one = addrspace(1) constant i8 1
@two = addrspace(1) constant i8 2
@first = addrspace(2) constant [2 x i32] [i32 3, i32 4]
@second = addrspace(2) constant [2 x i32] [i32 5, i32 6]
@here = external addrspace(1) global %unknown
@there = external addrspace(1) global %unknown

@bytes = addrspace(1) constant [3 x ptr addrspace(1)] [ptr addrspace(1) @one, ptr addrspace(1) @two, ptr addrspace(1) @one]
@rows = addrspace(1) constant [1 x [2 x ptr addrspace(2)]] [[2 x ptr addrspace(2)] [ptr addrspace(2) @first, ptr addrspace(2) @second]]
@record = addrspace(1) constant { i32, ptr addrspace(1) } { i32 0, ptr addrspace(1) @two }
@unsized = addrspace(1) constant [2 x ptr addrspace(1)] [ptr addrspace(1) @here, ptr addrspace(1) @there]
@single = addrspace(1) constant ptr addrspace(1) @two

; CHECK-LABEL: define {{.*}}@in_an_array(
; CHECK-NEXT: ret i8 2
define spir_func i8 @in_an_array() {
  %slot = getelementptr [3 x ptr addrspace(1)], ptr addrspace(1) @bytes, i64 0, i64 1
  %p = load ptr addrspace(1), ptr addrspace(1) %slot
  %r = load i8, ptr addrspace(1) %p
  ret i8 %r
}

; CHECK-LABEL: define {{.*}}@nested(
; CHECK-NEXT: ret i32 5
define spir_func i32 @nested() {
  %slot = getelementptr [1 x [2 x ptr addrspace(2)]], ptr addrspace(1) @rows, i64 0, i64 0, i64 1
  %p = load ptr addrspace(2), ptr addrspace(1) %slot
  %r = load i32, ptr addrspace(2) %p
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@in_a_struct(
; CHECK-NEXT: ret ptr addrspace(1) @two
define spir_func ptr addrspace(1) @in_a_struct() {
  %slot = getelementptr { i32, ptr addrspace(1) }, ptr addrspace(1) @record, i64 0, i32 1
  %p = load ptr addrspace(1), ptr addrspace(1) %slot
  ret ptr addrspace(1) %p
}

; CHECK-LABEL: define {{.*}}@without_a_size(
; CHECK-NEXT: ret ptr addrspace(1) @here
define spir_func ptr addrspace(1) @without_a_size() {
  %p = load ptr addrspace(1), ptr addrspace(1) @unsized
  ret ptr addrspace(1) %p
}

; CHECK-LABEL: define {{.*}}@as_an_operand(
; CHECK-NEXT: ret {{.*}} { ptr addrspace(1) @two, ptr addrspace(1) @one }
define spir_func { ptr addrspace(1), ptr addrspace(1) } @as_an_operand() {
  ret { ptr addrspace(1), ptr addrspace(1) } { ptr addrspace(1) @two, ptr addrspace(1) @one }
}
