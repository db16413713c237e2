; An index that is not constant takes SPIR-V 1.5.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; CHECK: Version: 1.5
target triple = "spir64"

declare spir_func i32 @__spirv_GroupNonUniformQuadBroadcast(i32, i32, i32)

define spir_func i32 @f(i32 %value, i32 %index) {
  %r = call spir_func i32 @__spirv_GroupNonUniformQuadBroadcast(i32 3, i32 %value, i32 %index)
  ret i32 %r
}
