; A constant in address space 0 has one address, which stays valid.
; REQUIRES: opencl
; RUN: execute case %s
; RUN: llvm-spirv --spirv-max-version=1.0 --spirv-lower-const-expr=false %s -o %t.spv
; RUN: spirv-val --target-env opencl1.2 %t.spv
; RUN: llvm-spirv -r %t.spv -o - | opt -S -O2 | FileCheck %s
; RUN: llvm-spirv --round-trip %s
; LAUNCH: k
; ARG: int[4] 1 -> 42 41 1 8
target triple = "spir64"

@pair = private constant [2 x i32] [i32 41, i32 42]
@other = private constant [2 x i32] [i32 7, i32 8]
@table = private constant [2 x { i8, ptr }] [{ i8, ptr } { i8 0, ptr @pair }, { i8, ptr } { i8 1, ptr getelementptr (i32, ptr @other, i64 1) }]

define internal spir_func ptr @returned() noinline memory(none) {
  ret ptr getelementptr (i32, ptr @pair, i64 1)
}

define internal spir_func void @stored(ptr %to) noinline {
  store ptr @pair, ptr %to
  ret void
}

define spir_func i32 @compared(ptr %p) {
  %same = icmp eq ptr %p, @pair
  %r = zext i1 %same to i32
  ret i32 %r
}

define internal spir_func i32 @held(i32 %i) {
  %entry = getelementptr [2 x { i8, ptr }], ptr @table, i32 0, i32 %i, i32 1
  %p = load ptr, ptr %entry
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@check(
; CHECK: ret i32 9{{$}}
define spir_func i32 @check() {
  %same = call spir_func i32 @compared(ptr @pair)
  %eight = call spir_func i32 @held(i32 1)
  %r = add i32 %same, %eight
  ret i32 %r
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %slot = alloca ptr
  %i = load i32, ptr addrspace(1) %out
  %second = call spir_func ptr @returned()
  call spir_func void @stored(ptr %slot)
  %first = load ptr, ptr %slot
  %a = load i32, ptr %second
  %b = load i32, ptr %first
  %c = call spir_func i32 @compared(ptr %first)
  %d = call spir_func i32 @held(i32 %i)
  %v0 = insertelement <4 x i32> poison, i32 %a, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %b, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %c, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %d, i32 3
  store <4 x i32> %v3, ptr addrspace(1) %out, align 4
  ret void
}
