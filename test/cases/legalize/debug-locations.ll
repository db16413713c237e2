; What replaces an instruction has its location, and a wide variable lives on in pieces.
; RUN: llvm-spirv -s %s -o - | llvm-dis | FileCheck %s
; CHECK-LABEL: define {{.*}}@k(
; CHECK: add i64 {{.*}}, !dbg [[SUM:![0-9]+]]
; CHECK-DAG: #dbg_value(i64 {{.*}}DW_OP_LLVM_fragment, 0, 64)
; CHECK-DAG: #dbg_value(i64 {{.*}}DW_OP_LLVM_fragment, 64, 64)
; CHECK: store i64 {{.*}}, !dbg [[STORE:![0-9]+]]
; CHECK: store i64 {{.*}}, !dbg [[STORE]]
; CHECK-DAG: [[SUM]] = !DILocation(line: 2,
; CHECK-DAG: [[STORE]] = !DILocation(line: 3,
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data) !dbg !3 {
  %old = load i128, ptr addrspace(1) %data, !dbg !DILocation(line: 1, scope: !3)
  %sum = add i128 %old, 1, !dbg !DILocation(line: 2, scope: !3)
    #dbg_value(i128 %sum, !4, !DIExpression(), !DILocation(line: 2, scope: !3))
  store i128 %sum, ptr addrspace(1) %data, !dbg !DILocation(line: 3, scope: !3)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.cl", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, type: !DISubroutineType(types: !{null}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "sum", scope: !3, file: !1, type: !DIBasicType(name: "wide", size: 128, encoding: DW_ATE_unsigned))
