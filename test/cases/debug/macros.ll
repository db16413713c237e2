; Macros keep their order, their files and their units. Which file includes which is lost.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --implicit-check-not=NEVER
; RUN: llvm-spirv %s --spirv-debug-info-version=nonsemantic-shader-100 -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --implicit-check-not=NEVER
; RUN: llvm-spirv %s --spirv-debug-info-version=legacy -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --implicit-check-not=NEVER

; An #undef names the definition before it, and not a later one.
; RUN: llvm-spirv %s --spirv-tools-dis -o - | FileCheck %s --check-prefix=SPIRV
; SPIRV: %[[FIRST:[0-9]+]] = {{.*}} DebugMacroDef %{{[0-9]+}} 1 %
; SPIRV: DebugMacroUndef %{{[0-9]+}} 7 %[[FIRST]]

; CHECK: distinct !DICompileUnit({{.*}} macros: ![[#LIST:]]
; CHECK: ![[#LIST]] = !{![[#FLAG:]], ![[#BEFORE:]], ![[#HEADER:]], ![[#AFTER:]]}
; CHECK: ![[#FLAG]] = !DIMacro(type: DW_MACINFO_define, name: "FLAG")
; CHECK: ![[#BEFORE]] = !DIMacroFile(file: ![[#MAIN:]],
; CHECK: !DIMacro(type: DW_MACINFO_define, line: 1, name: "SIZE", value: "4")
; CHECK: ![[#HEADER]] = !DIMacroFile(
; CHECK: !DIFile(filename: "a.h", directory: "/src")
; CHECK: !DIMacro(type: DW_MACINFO_undef, line: 7, name: "SIZE")
; CHECK: ![[#AFTER]] = !DIMacroFile(file: ![[#MAIN]],
; CHECK: !DIMacro(type: DW_MACINFO_define, line: 3, name: "SIZE", value: "8")
; CHECK: distinct !DICompileUnit({{.*}} macros:
; CHECK: !DIMacro(type: DW_MACINFO_define, line: 5, name: "TWICE(x)", value: "(2 * (x))")

target triple = "spir64"

define spir_func void @f() {
  ret void
}

!llvm.dbg.cu = !{!0, !1}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, emissionKind: FullDebug, macros: !{!6, !7})
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !5, emissionKind: FullDebug, macros: !{!13})
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIFile(filename: "a.cl", directory: "/src")
!4 = !DIFile(filename: "a.h", directory: "/src")
!5 = !DIFile(filename: "b.cl", directory: "/src")
!6 = !DIMacro(type: DW_MACINFO_define, name: "FLAG")
!7 = !DIMacroFile(file: !3, nodes: !{!8, !9, !11, !12})
!8 = !DIMacro(type: DW_MACINFO_define, line: 1, name: "SIZE", value: "4")
!9 = !DIMacroFile(line: 2, file: !4, nodes: !{!10})
!10 = !DIMacro(type: DW_MACINFO_undef, line: 7, name: "SIZE")
!11 = !DIMacro(type: DW_MACINFO_define, line: 3, name: "SIZE", value: "8")
!12 = !DIMacro(type: DW_MACINFO_undef, line: 4, name: "NEVER")
!13 = !DIMacro(type: DW_MACINFO_define, line: 5, name: "TWICE(x)", value: "(2 * (x))")
