; What -r writes for annotations translates forward again, and a wide result does not grow.
; DEFINE: %{forward} = llvm-spirv --spirv-ext=+SPV_INTEL_arbitrary_precision_integers,+SPV_INTEL_arbitrary_precision_fixed_point
; RUN: %{forward} %s -o %t.spv
; RUN: llvm-spirv -r %t.spv -o %t.bc
; RUN: %{forward} %t.bc -spirv-text -o - | FileCheck %s

; CHECK: Decorate [[#]] UserSemantic "note"
; CHECK: Label
; CHECK-NEXT: Variable
; CHECK-NOT: Variable
; CHECK: FixedExpINTEL [[#]] [[#RESULT:]]
; CHECK-NEXT: ReturnValue [[#RESULT]]

target triple = "spir64-unknown-unknown"

@text = private addrspace(1) constant [5 x i8] c"note\00", section "llvm.metadata"

declare spir_func i68 @__spirv_FixedExpINTEL(i68, i1, i32, i32, i32, i32)

define spir_func i68 @f(i68 %x) {
  %variable = alloca i8
  call void @llvm.var.annotation.p0.p1(ptr %variable, ptr addrspace(1) @text, ptr addrspace(1) null, i32 0, ptr addrspace(1) null)
  %y = call spir_func i68 @__spirv_FixedExpINTEL(i68 %x, i1 false, i32 20, i32 20, i32 0, i32 0)
  ret i68 %y
}
