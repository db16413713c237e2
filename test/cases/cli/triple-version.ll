; A version in the triple limits the output as --spirv-max-version does.

; RUN: llvm-spirv %s --spirv-tools-dis -o - | FileCheck %s --check-prefix=NEWEST
; NEWEST: OpIAddCarry

; RUN: llvm-spirv %s --spirv-version=1.2 --spirv-tools-dis -o %t.flag
; RUN: FileCheck %s --input-file %t.flag --implicit-check-not=OpIAddCarry
; CHECK: OpIAdd %

; RUN: llvm-spirv %s --mtriple=spirv64v1.2-unknown-unknown --spirv-tools-dis -o - | diff - %t.flag
; RUN: sed 's/^target triple.*/target triple = "spirv64v1.2"/' %s | llvm-spirv --spirv-tools-dis | diff - %t.flag

; A pass that does not read the triple runs alone with any.
; RUN: llvm-spirv %s --mtriple=x86_64 --passes=resolve-aliases -S -o - | FileCheck %s --check-prefix=ALONE
; ALONE: define spir_func i1 @carries
; RUN: not llvm-spirv %s --mtriple=x86_64 --passes=set-target -o %t.bc 2>&1 | FileCheck %s --check-prefix=REFUSED
; REFUSED: InvalidTargetTriple

target triple = "spir64"

define spir_func i1 @carries(i32 %a, i32 %b) {
  %sum = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
  %carry = extractvalue { i32, i1 } %sum, 1
  ret i1 %carry
}
