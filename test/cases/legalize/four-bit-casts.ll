; Plain casts of i4 come back as casts, and not as the built-ins of SPV_INTEL_int4.
; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_int4 %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | opt -S -O2 | FileCheck %s --implicit-check-not=__builtin_spirv
; RUN: llvm-spirv --round-trip --spirv-ext=+all %s
; CHECK-LABEL: define {{.*}}@check(
; CHECK: ret i8 -3
target triple = "spir64"

define spir_func i8 @there_and_back(i4 %x) {
  %real = sitofp i4 %x to half
  %nibble = fptosi half %real to i4
  %r = sext i4 %nibble to i8
  ret i8 %r
}

define spir_func i8 @check() {
  %r = call spir_func i8 @there_and_back(i4 -3)
  ret i8 %r
}
