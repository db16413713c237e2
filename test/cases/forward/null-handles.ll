; Only some handles have a null. Another cannot be used, and is undefined, while its neighbours stay zero.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
target triple = "spir64"

; CHECK-DAG: %[[#ZERO:]] = OpConstantNull %{{.*}}Event
; CHECK-DAG: %[[#NONE:]] = OpUndef
; CHECK-DAG: %[[#BOTH:]] = OpConstantComposite %{{.*}} %[[#NONE]] %uint_0
; CHECK: OpStore %event %[[#ZERO]]
; CHECK: OpStore %pair %[[#BOTH]]
define spir_func void @clear(ptr %event, ptr %pair) {
  store target("spirv.Event") zeroinitializer, ptr %event
  store { target("spirv.Sampler"), i32 } zeroinitializer, ptr %pair
  ret void
}
