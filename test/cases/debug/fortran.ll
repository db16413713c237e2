; Version 200 has Fortran's modules, strings, complex numbers and dynamic arrays.
; RUN: llvm-spirv %s --spirv-debug-info-version=nonsemantic-shader-200 -o - | llvm-spirv -r -S -o - | FileCheck %s
; The other flavours leave them out, and stay valid.
; RUN: llvm-spirv %s -o %t.spv
; RUN: %if recent-spirv-tools %{ spirv-val %t.spv %}
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=DIModule
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_debug_module -o - | llvm-spirv -r -S -o - | FileCheck %s --check-prefix=MODULE

; CHECK-DAG: !DICompileUnit(language: DW_LANG_Fortran95,
; CHECK-DAG: !DIModule(scope: null, name: "shapes", file: ![[#]], line: 3)
; CHECK-DAG: !DIStringType(name: "text", stringLengthExpression: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8), stringLocationExpression: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
; CHECK-DAG: !DIBasicType(name: "complex", size: 64, encoding: DW_ATE_complex_float)
; CHECK-DAG: dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref), allocated: !DIExpression(DW_OP_constu, 1))
; CHECK-DAG: !DISubrange(lowerBound: -2, upperBound: !DIExpression(DW_OP_push_object_address), stride: 8)
; PLAIN: !DIGlobalVariable(name: "field"
; PLAIN: "SPIRV unknown type"
; MODULE: !DIModule(scope: null, name: "shapes", file: ![[#]], line: 3)

target triple = "spir64"

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_Fortran95, file: !1, emissionKind: FullDebug, globals: !{!4, !5})
!1 = !DIFile(filename: "a.f90", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIModule(scope: null, name: "shapes", file: !1, line: 3)
!4 = !DIGlobalVariableExpression(var: !6, expr: !DIExpression())
!5 = !DIGlobalVariableExpression(var: !7, expr: !DIExpression())
!6 = distinct !DIGlobalVariable(name: "field", scope: !3, file: !1, type: !8, isDefinition: true)
!7 = distinct !DIGlobalVariable(name: "title", scope: !3, file: !1, type: !11, isDefinition: true)
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, elements: !{!10}, dataLocation: !DIExpression(DW_OP_push_object_address, DW_OP_deref), allocated: !DIExpression(DW_OP_constu, 1))
!9 = !DIBasicType(name: "complex", size: 64, encoding: DW_ATE_complex_float)
!10 = !DISubrange(lowerBound: -2, upperBound: !DIExpression(DW_OP_push_object_address), stride: 8)
!11 = !DIStringType(name: "text", stringLengthExpression: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, 8), stringLocationExpression: !DIExpression(DW_OP_push_object_address, DW_OP_deref))
