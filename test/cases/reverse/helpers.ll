; A function named `spirv.llvm_*` becomes the intrinsic only if its body is a known one too.
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_untyped_pointers -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s

target triple = "spir64"

; CHECK-LABEL: define spir_func i32 @spirv.llvm_bswap_i32(
; CHECK-NEXT: entry:
; CHECK-NEXT: ret i32 7
define spir_func i32 @spirv.llvm_bswap_i32(i32 %x) {
entry:
  ret i32 7
}

; One bit of the mask is missing.
; CHECK-LABEL: define spir_func <2 x i16> @spirv.llvm_bswap_v2i16(
define spir_func <2 x i16> @spirv.llvm_bswap_v2i16(<2 x i16> %x) {
  %high = shl <2 x i16> %x, <i16 8, i16 8>
  %low = lshr <2 x i16> %x, <i16 8, i16 8>
  %masked = and <2 x i16> %low, <i16 255, i16 127>
  %both = or <2 x i16> %high, %masked
  ret <2 x i16> %both
}

; The body is that of `fshr`.
; CHECK-LABEL: define spir_func i16 @spirv.llvm_fshl_i16(
define spir_func i16 @spirv.llvm_fshl_i16(i16 %high, i16 %low, i16 %amount) {
  %by = urem i16 %amount, 16
  %right = lshr i16 %low, %by
  %rest = sub i16 16, %by
  %left = shl i16 %high, %rest
  %both = or i16 %right, %left
  ret i16 %both
}

; CHECK-LABEL: define spir_func void @impostors(
; CHECK: call spir_func i32 @spirv.llvm_bswap_i32(
; CHECK: call spir_func <2 x i16> @spirv.llvm_bswap_v2i16(
; CHECK: call spir_func i16 @spirv.llvm_fshl_i16(
; CHECK: call spir_func i8 @spirv.llvm_ctpop_i8(
define spir_func void @impostors(i32 %a, <2 x i16> %v, i16 %h, i8 %b) {
  call spir_func i32 @spirv.llvm_bswap_i32(i32 %a)
  call spir_func <2 x i16> @spirv.llvm_bswap_v2i16(<2 x i16> %v)
  call spir_func i16 @spirv.llvm_fshl_i16(i16 %h, i16 %h, i16 %h)
  call spir_func i8 @spirv.llvm_ctpop_i8(i8 %b)
  ret void
}

declare spir_func i8 @spirv.llvm_ctpop_i8(i8)

; CHECK-LABEL: define spir_func void @ours(
; CHECK: call i64 @llvm.bswap.i64(
; CHECK: call <4 x i32> @llvm.bswap.v4i32(
; CHECK: call i64 @llvm.fshl.i64(
; CHECK: call i64 @llvm.fshr.i64(
; CHECK: call void @llvm.memset.p0.i64(ptr %p, i8 %b, i64 %l, i1 false)
; CHECK: call void @llvm.memset.p0.i64(ptr %p, i8 %b, i64 %l, i1 true)
; CHECK: call void @llvm.memset.p0.i8(ptr %p, i8 %b, i8 %b, i1 false)
define spir_func void @ours(i64 %l, <4 x i32> %v, ptr %p, i8 %b) {
  call i64 @llvm.bswap.i64(i64 %l)
  call <4 x i32> @llvm.bswap.v4i32(<4 x i32> %v)
  call i64 @llvm.fshl.i64(i64 %l, i64 %l, i64 5)
  call i64 @llvm.fshr.i64(i64 %l, i64 %l, i64 5)
  call void @llvm.memset.p0.i64(ptr %p, i8 %b, i64 %l, i1 false)
  call void @llvm.memset.p0.i64(ptr %p, i8 %b, i64 %l, i1 true)
  call void @llvm.memset.p0.i8(ptr %p, i8 %b, i8 %b, i1 false)
  ret void
}

; The reference writes this body for the intrinsic.
; CHECK-LABEL: define spir_func i1 @overflows(
; CHECK: call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %a, i32 %b)
define spir_func i1 @overflows(i32 %a, i32 %b) {
  %pair = call spir_func { i32, i1 } @spirv.llvm_umul_with_overflow_i32(i32 %a, i32 %b)
  %flag = extractvalue { i32, i1 } %pair, 1
  ret i1 %flag
}

define spir_func { i32, i1 } @spirv.llvm_umul_with_overflow_i32(i32 %a, i32 %b) {
  %product = mul nuw i32 %a, %b
  %quotient = udiv i32 %product, %a
  %flag = icmp ne i32 %a, %quotient
  %first = insertvalue { i32, i1 } poison, i32 %product, 0
  %pair = insertvalue { i32, i1 } %first, i1 %flag, 1
  ret { i32, i1 } %pair
}
