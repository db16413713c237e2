; Legalisation keeps every location, and each variable whose value still exists.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if recent-spirv-tools %{ spirv-val %t.spv %}
; RUN: llvm-spirv -r -S %t.spv -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: sed -n '/^define.*@f/,/^}/p' %t.ll | grep '^  [%a-z]' | not grep -v '!dbg'

target triple = "spir64"

define spir_func void @f(ptr addrspace(1) %p, i32 %n) !dbg !3 {
  %wide = load i128, ptr addrspace(1) %p, !dbg !5
  %twice = add i128 %wide, %wide, !dbg !5
; CHECK-DAG: #dbg_value(i64 %{{.*}}, ![[#WIDE:]], !DIExpression(DW_OP_LLVM_fragment, 0, 64),
; CHECK-DAG: #dbg_value(i64 %{{.*}}, ![[#WIDE]], !DIExpression(DW_OP_LLVM_fragment, 64, 64),
    #dbg_value(i128 %twice, !6, !DIExpression(), !5)
  store i128 %twice, ptr addrspace(1) %p, !dbg !5
  %odd = trunc i32 %n to i24, !dbg !5
; CHECK: #dbg_value(i32 %{{.*}}, ![[#ODD:]],
    #dbg_value(i24 %odd, !7, !DIExpression(), !5)
  %back = sext i24 %odd to i32, !dbg !5
  %reversed = call i32 @llvm.bswap.i32(i32 %back), !dbg !5
; CHECK: #dbg_value(i32 %{{.*}}, ![[#REVERSED:]], !DIExpression(),
    #dbg_value(i32 %reversed, !8, !DIExpression(), !5)
  %old = atomicrmw nand ptr addrspace(1) %p, i32 %reversed monotonic, !dbg !5
; CHECK: #dbg_value(i32 %{{.*}}, ![[#OLD:]], !DIExpression(),
    #dbg_value(i32 %old, !9, !DIExpression(), !5)
  ret void, !dbg !5
}

; CHECK-DAG: ![[#WIDE]] = !DILocalVariable(name: "twice"
; CHECK-DAG: ![[#ODD]] = !DILocalVariable(name: "odd"
; CHECK-DAG: ![[#REVERSED]] = !DILocalVariable(name: "reversed"
; CHECK-DAG: ![[#OLD]] = !DILocalVariable(name: "old"

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!1 = !DIFile(filename: "a.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocation(line: 2, column: 3, scope: !3)
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!6 = !DILocalVariable(name: "twice", scope: !3, type: !DIBasicType(name: "__int128", size: 128, encoding: DW_ATE_signed))
!7 = !DILocalVariable(name: "odd", scope: !3, type: !4)
!8 = !DILocalVariable(name: "reversed", scope: !3, type: !4)
!9 = !DILocalVariable(name: "old", scope: !3, type: !4)
