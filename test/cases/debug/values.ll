; What a flavour cannot say of a value becomes "optimised out", and never something else.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if recent-spirv-tools %{ spirv-val %t.spv %}
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV --implicit-check-not=Float64
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefixes=CHECK,PLAIN
; RUN: llvm-spirv %s --spirv-allow-extra-diexpressions -o - | llvm-spirv -r -S -o - | FileCheck %s --check-prefixes=CHECK,EXTRA
; RUN: llvm-spirv %s --spirv-debug-info-version=nonsemantic-shader-200 -o - | llvm-spirv -r -S -o - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,EXTRA

; A constant that only the debug information has must not ask the device for doubles.
; SPIRV: OpConstant %ulong 4611686018427387904

target triple = "spir64"

define spir_func i32 @f(i32 %a, i32 %b, i1 %c) !dbg !3 {
entry:
; CHECK: #dbg_value(i32 %a, ![[#]], !DIExpression(DW_OP_plus_uconst, 4, DW_OP_stack_value),
    #dbg_value(i32 %a, !6, !DIExpression(DW_OP_plus_uconst, 4, DW_OP_stack_value), !5)
; An operation that the specifications lack. The fragment stays, so that the rest stays known.
; PLAIN-NEXT: #dbg_value(i32 undef, ![[#]], !DIExpression(DW_OP_LLVM_fragment, 32, 32),
; EXTRA-NEXT: #dbg_value(i32 %a, ![[#]], !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 32, 32),
    #dbg_value(i32 %a, !7, !DIExpression(DW_OP_constu, 3, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 32, 32), !5)
; An operand that is wider than a word.
; CHECK-NEXT: #dbg_value(i32 undef, ![[#]], !DIExpression(),
    #dbg_value(i32 %a, !6, !DIExpression(DW_OP_plus_uconst, 4294967300, DW_OP_stack_value), !5)
; Two values.
; CHECK-NEXT: #dbg_value(i32 undef, ![[#]], !DIExpression(),
    #dbg_value(!DIArgList(i32 %a, i32 %b), !6, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !5)
; PLAIN-NEXT: #dbg_value(i32 %b, ![[#]], !DIExpression(),
; EXTRA-NEXT: #dbg_value(!DIArgList(i32 %b), ![[#]], !DIExpression(DW_OP_LLVM_arg, 0),
    #dbg_value(!DIArgList(i32 %b), !6, !DIExpression(DW_OP_LLVM_arg, 0), !5)
; CHECK-NEXT: #dbg_value(i64 4611686018427387904,
    #dbg_value(double 2.0, !7, !DIExpression(), !5)
; A value that is defined later.
; CHECK-NEXT: #dbg_value(i32 undef,
    #dbg_value(i32 %sum, !6, !DIExpression(), !5)
  br i1 %c, label %then, label %end, !dbg !5

then:
  %sum = add i32 %a, %b, !dbg !5
; CHECK: #dbg_value(i32 %sum,
    #dbg_value(i32 %sum, !6, !DIExpression(), !5)
  br label %end, !dbg !5

end:
; A value that does not dominate.
; CHECK: #dbg_value(i32 undef,
    #dbg_value(i32 %sum, !6, !DIExpression(), !5)
  ret i32 %a, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!1 = !DIFile(filename: "a.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocation(line: 2, column: 3, scope: !3)
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!6 = !DILocalVariable(name: "x", scope: !3, type: !4)
!7 = !DILocalVariable(name: "wide", scope: !3, type: !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float))
