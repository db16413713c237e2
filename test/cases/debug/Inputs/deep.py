"""Usage: deep.py SHAPE SIZE. Prints a module whose debug information is deep or cyclic."""

import sys

shape, size = sys.argv[1], int(sys.argv[2])
scope, inlined_at, variable_type = "!3", "null", "!4"
first, last = 10, 10 + size
is_cycle = shape.endswith("cycle")
print('target triple = "spir64"')
for n in range(first, last):
    end = {"scope": "!3", "inline": "null"}.get(shape, "!4")
    following = f"!{n + 1}" if n + 1 < last else f"!{first}" if is_cycle else end
    if shape.startswith("scope"):
        scope = f"!{first}"
        print(f"!{n} = distinct !DILexicalBlock(scope: {following}, file: !1, line: {n})")
    elif shape.startswith("inline"):
        inlined_at = f"!{first}"
        print(f"!{n} = distinct !DILocation(line: {n}, scope: !3, inlinedAt: {following})")
    elif shape.startswith("typedef"):
        variable_type = f"!{first}"
        print(
            f'!{n} = distinct !DIDerivedType(tag: DW_TAG_typedef, name: "t{n}", baseType: {following})'
        )
    else:
        variable_type = f"!{first}"
        pointer = f"!DIDerivedType(tag: DW_TAG_pointer_type, baseType: {following}, size: 64)"
        member = f'!DIDerivedType(tag: DW_TAG_member, name: "next", scope: !{n}, baseType: {pointer}, size: 64)'
        print(
            f'!{n} = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "s{n}", size: 64, elements: !{{{member}}})'
        )

print(f"""
define spir_func i16 @f(i16 %x) !dbg !3 {{
    #dbg_value(i16 %x, !6, !DIExpression(DW_OP_LLVM_fragment, 0, 16), !5)
  ret i16 %x, !dbg !5
}}
!llvm.dbg.cu = !{{!0}}
!llvm.module.flags = !{{!2}}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "deep.cl", directory: "/src")
!2 = !{{i32 2, !"Debug Info Version", i32 3}}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !DISubroutineType(types: !{{}}), unit: !0, spFlags: DISPFlagDefinition)
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!5 = !DILocation(line: 1, scope: {scope}, inlinedAt: {inlined_at})
!6 = !DILocalVariable(name: "x", scope: {scope}, type: {variable_type})
""")
