; --spirv-mem2reg turns a variable into a value, unless its address escapes.
; RUN: llvm-spirv %s -o - | spirv-dis | FileCheck %s --check-prefix=KEPT
; RUN: llvm-spirv %s --spirv-mem2reg -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpVariable --implicit-check-not=OpLoad

; KEPT: %plain = OpVariable
; KEPT: %escaping = OpVariable
; KEPT: %r = OpLoad %uint %plain

; CHECK: %escaping = OpVariable
; CHECK: OpReturnValue %x

target triple = "spir64-unknown-unknown"

declare spir_func void @use(ptr)

define spir_func i32 @f(i32 %x) {
  %plain = alloca i32
  %escaping = alloca i32
  store i32 %x, ptr %plain
  call spir_func void @use(ptr %escaping)
  %r = load i32, ptr %plain
  ret i32 %r
}
