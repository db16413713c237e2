; An error names the instruction, the function, the source position and the way out.

; RUN: not llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s
; CHECK:      InvalidInstruction: Can't translate llvm instruction:
; CHECK:      %buffer = alloca i32, i32 %n
; CHECK:      in function k\u{1b}[2J
; CHECK-NEXT: at kernel.cl:3:9
; CHECK-NEXT: help: allow it with --spirv-ext=+SPV_INTEL_variable_length_array

; RUN: sed 's/ret void/ret viod/' %s | not llvm-spirv 2>&1 | FileCheck %s --check-prefix=CARET --strict-whitespace
; CARET:      <stdin>:[[#@LINE+9]]:7: error: expected type
; CARET-NEXT: {{^}}  ret viod
; CARET-NEXT: {{^}}      ^

target triple = "spir64-unknown-unknown"

define spir_kernel void @"k\1B[2J"(i32 %n) !dbg !3 {
  %buffer = alloca i32, i32 %n, align 4, !dbg !5
  store volatile i32 0, ptr %buffer
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "kernel.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocation(line: 3, column: 9, scope: !3)
