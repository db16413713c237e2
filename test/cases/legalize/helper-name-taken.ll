; A function that has the name of an intrinsic's helper does not stand in for the intrinsic.
; RUN: llvm-spirv -s %s -o - | llvm-dis | FileCheck %s
; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv
target triple = "spir64"

define spir_func i32 @spirv.llvm_bswap_i32(i32 %x) {
  ret i32 7
}

; CHECK: %once = call i32 @[[HELPER:spirv.llvm_bswap_i32.[0-9]+]](i32 %x)
; CHECK: %twice = call i32 @[[HELPER]](i32 %once)
; CHECK: define internal i32 @[[HELPER]](
; CHECK: shl i32 %{{.*}}, 24
define spir_func i32 @swap(i32 %x) {
  %once = call i32 @llvm.bswap.i32(i32 %x)
  %twice = call i32 @llvm.bswap.i32(i32 %once)
  ret i32 %twice
}
