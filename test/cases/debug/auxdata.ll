; Attributes and flat metadata travel if both directions ask for it.
; RUN: llvm-spirv %s --spirv-preserve-auxdata -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r -S --spirv-preserve-auxdata %t.spv -o - | FileCheck %s --implicit-check-not=!nested
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=IGNORED --implicit-check-not=!notes --implicit-check-not=colour
; An intrinsic that is translated in place does not become an import for the sake of its attributes.
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV --implicit-check-not=llvm.

; SPIRV: OpExtInstImport "NonSemantic.AuxData"
; IGNORED: define spir_func float @f

target triple = "spir64"

; CHECK: @g = {{.*}}, !notes ![[#NOTES:]] #[[#VARIABLE:]]
@g = addrspace(1) global i32 0, !notes !0 #1

; CHECK: define spir_func float @f(float %x) #[[#FUNCTION:]] !notes ![[#NOTES]] {
define spir_func float @f(float %x) #0 !notes !0 !nested !{!0} {
  %y = call float @llvm.fabs.f32(float %x)
  ret float %y
}

; CHECK-DAG: attributes #[[#FUNCTION]] = { cold nounwind memory(argmem: read) uwtable "colour"="dark red" "plain" }
; CHECK-DAG: attributes #[[#VARIABLE]] = { "colour"="blue" }
attributes #0 = { cold memory(argmem: read) uwtable "colour"="dark red" "plain" }
attributes #1 = { "colour"="blue" }

; CHECK: ![[#NOTES]] = !{!"text", i64 5, float 1.500000e+00}
!0 = !{!"text", i64 5, float 1.5}
