target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

@calls = addrspace(1) global i32 0, align 4, !dbg !0

; Function Attrs: nounwind
define spir_kernel void @debug(ptr addrspace(1) readonly align 4 captures(none) %cell) #0 !dbg !26 !kernel_arg_addr_space !33 !kernel_arg_access_qual !34 !kernel_arg_type !35 !kernel_arg_type_qual !36 !kernel_arg_base_type !35 !spirv.ParameterDecorations !37 {
entry:
    #dbg_value(ptr addrspace(1) %cell, !32, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !42)
    #dbg_value(ptr addrspace(1) %cell, !43, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !47)
    #dbg_value(i32 undef, !49, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !54)
    #dbg_value(i32 undef, !46, !DIExpression(), !47)
  %state.i = getelementptr inbounds i8, ptr addrspace(1) %cell, i64 8, !dbg !56
  %0 = bitcast ptr addrspace(1) %state.i to ptr addrspace(1), !dbg !56
  %1 = load i32, ptr addrspace(1) %0, align 4, !dbg !56
  %cmp.i = icmp eq i32 %1, 1, !dbg !58
  br i1 %cmp.i, label %if.then.i, label %__clang_ocl_kern_imp_debug.exit, !dbg !58

if.then.i:                                        ; preds = %entry
  %arrayidx.i = getelementptr inbounds i8, ptr addrspace(1) %cell, i64 4, !dbg !59
  %2 = bitcast ptr addrspace(1) %arrayidx.i to ptr addrspace(1), !dbg !59
  %3 = load i32, ptr addrspace(1) %2, align 4, !dbg !59
    #dbg_value(i32 %3, !49, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !54)
    #dbg_value(i32 undef, !46, !DIExpression(), !47)
  %mul.i = mul nsw i32 %3, 3, !dbg !60
    #dbg_value(i32 %mul.i, !46, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !47)
  store i32 %mul.i, ptr addrspace(1) @calls, align 4, !dbg !61
  br label %__clang_ocl_kern_imp_debug.exit, !dbg !62

__clang_ocl_kern_imp_debug.exit:                  ; preds = %if.then.i, %entry
  ret void, !dbg !63
}

; Function Attrs: alwaysinline nounwind
define spir_func void @__clang_ocl_kern_imp_debug(ptr addrspace(1) readonly align 4 captures(none) %cell) #1 !dbg !44 {
entry:
    #dbg_value(ptr addrspace(1) %cell, !43, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !64)
    #dbg_value(i32 undef, !49, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !65)
    #dbg_value(i32 undef, !46, !DIExpression(), !64)
  %state = getelementptr inbounds i8, ptr addrspace(1) %cell, i64 8, !dbg !67
  %0 = bitcast ptr addrspace(1) %state to ptr addrspace(1), !dbg !67
  %1 = load i32, ptr addrspace(1) %0, align 4, !dbg !67
  %cmp = icmp eq i32 %1, 1, !dbg !68
  br i1 %cmp, label %if.then, label %if.end, !dbg !68

if.then:                                          ; preds = %entry
  %arrayidx = getelementptr inbounds i8, ptr addrspace(1) %cell, i64 4, !dbg !69
  %2 = bitcast ptr addrspace(1) %arrayidx to ptr addrspace(1), !dbg !69
  %3 = load i32, ptr addrspace(1) %2, align 4, !dbg !69
    #dbg_value(i32 %3, !49, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !65)
    #dbg_value(i32 undef, !46, !DIExpression(), !64)
  %mul.i = mul nsw i32 %3, 3, !dbg !70
    #dbg_value(i32 %mul.i, !46, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !64)
  store i32 %mul.i, ptr addrspace(1) @calls, align 4, !dbg !71
  br label %if.end, !dbg !72

if.end:                                           ; preds = %if.then, %entry
  ret void, !dbg !73
}

attributes #0 = { nounwind }
attributes #1 = { alwaysinline nounwind }

!llvm.module.flags = !{!19, !20}
!llvm.dbg.cu = !{!2}
!spirv.MemoryModel = !{!21}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!22}
!opencl.spir.version = !{!23}
!opencl.ocl.version = !{!23}
!opencl.used.extensions = !{!24}
!opencl.used.optional.core.features = !{!24}
!spirv.Generator = !{!25}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "calls", scope: !2, file: !3, line: 8, type: !10, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, globals: !18)
!3 = !DIFile(filename: "debug.cl", directory: "/source")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, scope: !6, file: !3, line: 7, baseType: !14, size: 32, elements: !15)
!6 = !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 7, size: 96, elements: !7)
!7 = !{!8, !13}
!8 = !DIDerivedType(tag: DW_TAG_member, name: "weights", scope: !6, file: !3, line: 7, baseType: !9, size: 64, flags: DIFlagPublic)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, size: 64, elements: !11)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !{!12}
!12 = !DISubrange(count: 2, lowerBound: 0)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "state", scope: !6, file: !3, line: 7, baseType: !5, size: 32, offset: 64, flags: DIFlagPublic)
!14 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!15 = !{!16, !17}
!16 = !DIEnumerator(name: "OFF", value: 0)
!17 = !DIEnumerator(name: "ON", value: 1)
!18 = !{!0}
!19 = !{i32 7, !"Dwarf Version", i32 5}
!20 = !{i32 2, !"Debug Info Version", i32 3}
!21 = !{i32 2, i32 2}
!22 = !{i32 3, i32 200000}
!23 = !{i32 2, i32 0}
!24 = !{}
!25 = !{i16 6, i16 14}
!26 = distinct !DISubprogram(name: "debug", scope: null, file: !3, line: 12, type: !27, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized | DISPFlagMainSubprogram, unit: !2, templateParams: !24, retainedNodes: !31)
!27 = !DISubroutineType(types: !28)
!28 = !{null, !29}
!29 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !30, size: 64, dwarfAddressSpace: 1)
!30 = !DIDerivedType(tag: DW_TAG_typedef, name: "Cell", file: !3, line: 7, baseType: !6)
!31 = !{!32}
!32 = !DILocalVariable(name: "cell", arg: 1, scope: !26, file: !3, line: 12, type: !29)
!33 = !{i32 1}
!34 = !{!"none"}
!35 = !{!"char*"}
!36 = !{!""}
!37 = !{!38}
!38 = !{!39, !40, !41}
!39 = !{i32 38, i32 5}
!40 = !{i32 38, i32 6}
!41 = !{i32 44, i32 4}
!42 = !DILocation(line: 0, scope: !26)
!43 = !DILocalVariable(name: "cell", arg: 1, scope: !44, file: !3, line: 12, type: !29)
!44 = distinct !DISubprogram(name: "debug", linkageName: "__clang_ocl_kern_imp_debug", scope: null, file: !3, line: 12, type: !27, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !24, retainedNodes: !45)
!45 = !{!43, !46}
!46 = !DILocalVariable(name: "weight", scope: !44, file: !3, line: 13, type: !10)
!47 = !DILocation(line: 0, scope: !44, inlinedAt: !48)
!48 = distinct !DILocation(line: 12, scope: !26)
!49 = !DILocalVariable(name: "x", arg: 1, scope: !50, file: !3, line: 10, type: !10)
!50 = distinct !DISubprogram(name: "weigh", scope: null, file: !3, line: 10, type: !51, scopeLine: 10, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !24, retainedNodes: !53)
!51 = !DISubroutineType(types: !52)
!52 = !{!10, !10}
!53 = !{!49}
!54 = !DILocation(line: 0, scope: !50, inlinedAt: !55)
!55 = distinct !DILocation(line: 13, scope: !44, inlinedAt: !48)
!56 = !DILocation(line: 14, column: 13, scope: !57, inlinedAt: !48)
!57 = distinct !DILexicalBlock(scope: !44, file: !3, line: 14, column: 7)
!58 = !DILocation(line: 14, column: 19, scope: !57, inlinedAt: !48)
!59 = !DILocation(line: 13, column: 22, scope: !44, inlinedAt: !48)
!60 = !DILocation(line: 10, column: 36, scope: !50, inlinedAt: !55)
!61 = !DILocation(line: 15, column: 11, scope: !57, inlinedAt: !48)
!62 = !DILocation(line: 15, column: 5, scope: !57, inlinedAt: !48)
!63 = !DILocation(line: 16, column: 1, scope: !26)
!64 = !DILocation(line: 0, scope: !44)
!65 = !DILocation(line: 0, scope: !50, inlinedAt: !66)
!66 = distinct !DILocation(line: 13, scope: !44)
!67 = !DILocation(line: 14, column: 13, scope: !57)
!68 = !DILocation(line: 14, column: 19, scope: !57)
!69 = !DILocation(line: 13, column: 22, scope: !44)
!70 = !DILocation(line: 10, column: 36, scope: !50, inlinedAt: !66)
!71 = !DILocation(line: 15, column: 11, scope: !57)
!72 = !DILocation(line: 15, column: 5, scope: !57)
!73 = !DILocation(line: 16, column: 1, scope: !44)
