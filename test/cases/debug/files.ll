; Checksums and source text, as far as each flavour has them. The function lies beyond the text.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if recent-spirv-tools %{ spirv-val %t.spv %}
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=OCL
; RUN: llvm-spirv %s --spirv-debug-info-version=nonsemantic-shader-100 -o %t.spv
; RUN: %if recent-spirv-tools %{ spirv-val %t.spv %}
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=NS100
; RUN: llvm-spirv %s --spirv-debug-info-version=nonsemantic-shader-200 -o - | llvm-spirv -r -S -o - | FileCheck %s --check-prefix=NS200

; OCL: !DIFile(filename: "a.cl", directory: "/src/sub", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f")
; NS100: !DIFile(filename: "a.cl", directory: "/src/sub", source: "one line")
; NS200: !DIFile(filename: "a.cl", directory: "/src/sub", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "one line")

; The lowest version has no place for the producer, and takes non-semantic sets by an extension.
; RUN: llvm-spirv %s --spirv-max-version=1.0 -o %t.spv
; RUN: %if recent-spirv-tools %{ spirv-val --target-env spv1.0 %t.spv %}
; RUN: llvm-spirv %s --spirv-max-version=1.0 --spirv-debug-info-version=nonsemantic-shader-100 -o %t.spv
; RUN: %if recent-spirv-tools %{ spirv-val --target-env spv1.0 %t.spv %}

target triple = "spir64"

define spir_func void @f() !dbg !3 {
  ret void, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!1 = !DIFile(filename: "sub/a.cl", directory: "/src", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "one line")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 7, type: !DISubroutineType(types: !{null}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocation(line: 2, column: 3, scope: !3)
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
