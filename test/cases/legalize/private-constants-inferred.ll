; Pointers that only ever point to constants become pointers to constant memory, with no copy.
; REQUIRES: opencl
; RUN: execute case %s
; RUN: llvm-spirv --spirv-max-version=1.0 %s -o %t.spv
; RUN: spirv-val --target-env opencl1.2 %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s
; RUN: llvm-spirv --round-trip %s
; LAUNCH: k
; ARG: int[4] 1 -> 110 2 1 101
target triple = "spir64"

; CHECK: @yes = {{.*}}addrspace(2) constant
; CHECK: @words = {{.*}}addrspace(2) constant {{.*}} { ptr addrspace(2) @yes, i32 3 }
@yes = private constant [3 x i8] c"yes"
@no = private constant [2 x i8] c"no"
@words = private constant [2 x { ptr, i32 }] [{ ptr, i32 } { ptr @yes, i32 3 }, { ptr, i32 } { ptr @no, i32 2 }]

define internal spir_func { ptr, i32 } @word(i32 %i) noinline {
  %slot = getelementptr [2 x { ptr, i32 }], ptr @words, i32 0, i32 %i
  %word = load { ptr, i32 }, ptr %slot
  ret { ptr, i32 } %word
}

define internal spir_func i32 @letter(ptr %text) noinline {
  %missing = icmp eq ptr %text, null
  %at = select i1 %missing, ptr getelementptr (i8, ptr @yes, i64 1), ptr %text
  %byte = load i8, ptr %at
  %r = zext i8 %byte to i32
  ret i32 %r
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %i = load i32, ptr addrspace(1) %out
  %word = call spir_func { ptr, i32 } @word(i32 %i)
  %text = extractvalue { ptr, i32 } %word, 0
  %length = extractvalue { ptr, i32 } %word, 1
  %first = call spir_func i32 @letter(ptr %text)
  %is_no = icmp eq ptr %text, @no
  %same = zext i1 %is_no to i32
  %default = call spir_func i32 @letter(ptr null)
  %v0 = insertelement <4 x i32> poison, i32 %first, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %length, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %same, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %default, i32 3
  store <4 x i32> %v3, ptr addrspace(1) %out, align 4
  ret void
}
