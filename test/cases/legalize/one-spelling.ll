; An instruction has one declaration, whichever pass writes the call of it.
; RUN: llvm-spirv -s %s -o - | llvm-dis > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: grep '^declare.*mul_hi' %t.ll | count 1
; RUN: grep '^declare.*IAddCarry' %t.ll | count 1
target triple = "spir64"

declare spir_func i32 @_Z6mul_hijj(i32, i32)

; CHECK-LABEL: @from_opencl(
; CHECK: call spir_func i32 @_Z20__spirv_ocl_u_mul_hijj(i32 %a, i32 %b)
define spir_func i32 @from_opencl(i32 %a, i32 %b) {
  %high = call spir_func i32 @_Z6mul_hijj(i32 %a, i32 %b)
  ret i32 %high
}

; CHECK-LABEL: @from_product(
; CHECK: call spir_func i32 @_Z20__spirv_ocl_u_mul_hijj(i32 %a, i32 %b)
define spir_func { i32, i1 } @from_product(i32 %a, i32 %b) {
  %both = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %a, i32 %b)
  ret { i32, i1 } %both
}

; CHECK-LABEL: @from_sum(
; CHECK: call spir_func { i32, i32 } @_Z17__spirv_IAddCarryii(i32 %a, i32 %b)
define spir_func { i32, i1 } @from_sum(i32 %a, i32 %b) {
  %both = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
  ret { i32, i1 } %both
}

; CHECK-LABEL: @from_idiom(
; CHECK-NEXT: %pair = call spir_func { i32, i32 } @_Z17__spirv_IAddCarryii(i32 %a, i32 %b)
define spir_func { i32, i32 } @from_idiom(i32 %a, i32 %b) {
  %both = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
  %sum = extractvalue { i32, i1 } %both, 0
  %flag = extractvalue { i32, i1 } %both, 1
  %carry = zext i1 %flag to i32
  %half = insertvalue { i32, i32 } poison, i32 %sum, 0
  %pair = insertvalue { i32, i32 } %half, i32 %carry, 1
  ret { i32, i32 } %pair
}
