; Debug metadata that is outdated or invalid is dropped with a warning, and the code translates.
; RUN: sed 's/Version", i32 3/Version", i32 1/' %s | llvm-spirv -spirv-text -o - 2>&1 \
; RUN:   | FileCheck %s --check-prefixes=CHECK,OUTDATED --implicit-check-not=DebugInfo
; RUN: sed 's/, unit: !0//' %s | llvm-spirv -spirv-text -o - 2>&1 \
; RUN:   | FileCheck %s --check-prefixes=CHECK,INVALID --implicit-check-not=DebugInfo
; A flag that is none is an error, and not a crash inside LLVM.
; RUN: sed 's/flags = !{/&!5, /' %s | not llvm-spirv -o %t.spv 2>&1 | FileCheck %s --check-prefix=FLAG

; FLAG: a module flag must be a behaviour, a name and a value
; OUTDATED: warning: ignoring debug info with an invalid version (1)
; INVALID: warning: ignoring invalid debug info: subprogram definitions must have a compile unit
; CHECK: ReturnValue

target triple = "spir64"

define spir_func i32 @f(i32 %x) !dbg !3 {
  ret i32 %x, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!1 = !DIFile(filename: "a.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocation(line: 2, column: 3, scope: !3)
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
