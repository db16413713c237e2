; Where the validator refuses what the source says, the module holds the nearest valid form. Our
; reader restores the exact one, unless another tool has renumbered the ids.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=SPIRV,OCL
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefixes=CHECK,EXACT
; RUN: llvm-spirv %s --spirv-debug-info-version=nonsemantic-shader-100 -o %t.ns.spv
; RUN: spirv-dis %t.ns.spv | FileCheck %s --check-prefixes=SPIRV,NS
; RUN: llvm-spirv -r -S %t.ns.spv -o - | FileCheck %s --check-prefixes=CHECK,EXACT,CONSTANT
; RUN: %if recent-spirv-tools %{ spirv-val %t.spv && spirv-val %t.ns.spv %}
; RUN: spirv-dis %t.spv | spirv-as --target-env spv1.1 -o - - | llvm-spirv -r -S -o - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,RENUMBERED --implicit-check-not=DW_TAG_typedef

; SPIRV: [[INT:%.*]] = OpExtInst {{.*}} DebugTypeBasic {{%.*}} %uint_32 {{Signed|%uint_4 %uint_0}}
; OCL: [[BASE:%.*]] = OpExtInst {{.*}} DebugTypeComposite
; OCL: DebugTypeTemplate [[BASE]]{{$}}
; OCL: [[DERIVED:%.*]] = OpExtInst {{.*}} DebugTypeComposite
; OCL: DebugTypeInheritance [[DERIVED]] [[BASE]]
; SPIRV: [[ROW:%.*]] = OpExtInst {{.*}} DebugTypeArray [[INT]] %uint_3{{$}}
; SPIRV: DebugTypeArray [[ROW]] %uint_2{{$}}
; SPIRV: DebugTypeArray [[INT]] %uint_8{{$}}
; SPIRV: [[DEREF:%.*]] = OpExtInst {{.*}} DebugOperation {{Deref|%uint_0}}
; SPIRV: [[LOAD:%.*]] = OpExtInst {{.*}} DebugExpression [[DEREF]]
; NS: DebugFunctionDefinition
; SPIRV: DebugValue {{%.*}} %field [[LOAD]]
; SPIRV-NOT: DebugDeclare

; EXACT: #dbg_declare(ptr %field,
; EXACT: #dbg_declare(ptr null,
; RENUMBERED: #dbg_value(ptr %field, ![[#]], !DIExpression(DW_OP_deref),
; CONSTANT-DAG: !DIGlobalVariableExpression(var: ![[#]], expr: !DIExpression(DW_OP_constu, 7, DW_OP_stack_value))
; EXACT-DAG: !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: ![[#]], entity: ![[#]], file: ![[#]], line: 9)
; EXACT-DAG: !DIDerivedType(tag: DW_TAG_typedef, name: "alias", file: ![[#]], line: 4,
; EXACT-DAG: !DIDerivedType(tag: DW_TAG_inheritance,
; EXACT-DAG: size: 256, flags: DIFlagVector
; EXACT-DAG: !DISubrange(lowerBound: 1, upperBound: ![[#]])
; CHECK-DAG: !DISubrange(count: 8, lowerBound: 0)
; CHECK-DAG: !DILocalVariable(name: "grid"

target triple = "spir64"

define spir_func void @f(ptr %p) !dbg !3 {
  %field = getelementptr i32, ptr %p, i64 1, !dbg !5
    #dbg_declare(ptr %field, !20, !DIExpression(), !5)
    #dbg_declare(ptr poison, !21, !DIExpression(), !5)
    #dbg_value(i32 0, !22, !DIExpression(), !5)
    #dbg_value(i32 0, !23, !DIExpression(), !5)
    #dbg_value(i32 0, !24, !DIExpression(), !5)
  ret void, !dbg !5
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!1 = !DIFile(filename: "a.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{null}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocation(line: 2, column: 3, scope: !3)
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_17, file: !1, emissionKind: FullDebug, globals: !{!6}, imports: !{!8})
!6 = !DIGlobalVariableExpression(var: !7, expr: !DIExpression(DW_OP_constu, 7, DW_OP_stack_value))
!7 = distinct !DIGlobalVariable(name: "seven", scope: !0, file: !1, type: !4, isLocal: true, isDefinition: true)
!8 = !DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !0, entity: !4, file: !1, line: 9)
!10 = !DICompositeType(tag: DW_TAG_structure_type, name: "base", file: !1, size: 32, elements: !{})
!11 = !DIDerivedType(tag: DW_TAG_typedef, name: "alias", file: !1, line: 4, baseType: !10)
!12 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "derived", file: !1, size: 32, elements: !{!13})
!13 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !12, baseType: !10)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 192, elements: !{!DISubrange(count: 2), !DISubrange(count: 3)})
!15 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 256, flags: DIFlagVector, elements: !{!DISubrange(count: 8)})
!16 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, elements: !{!DISubrange(lowerBound: 1, upperBound: !20)})
!20 = !DILocalVariable(name: "aliased", scope: !3, type: !11)
!21 = !DILocalVariable(name: "gone", scope: !3, type: !12)
!22 = !DILocalVariable(name: "grid", scope: !3, type: !14)
!23 = !DILocalVariable(name: "lanes", scope: !3, type: !15)
!24 = !DILocalVariable(name: "bounded", scope: !3, type: !16)
