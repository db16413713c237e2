; A frozen value is one fixed value, whatever made its operand poison, also after the optimiser.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r %t.spv -o - | opt -S -O2 | FileCheck %s
; RUN: llvm-spirv -s %s -o - | opt -S -O2 | FileCheck %s
; RUN: llvm-spirv --round-trip %s
target triple = "spir64"

define internal spir_func i32 @next(i32 %x) {
  %r = add nsw i32 %x, 1
  ret i32 %r
}

define internal spir_func void @put_next(ptr %to, i32 %x) {
  %r = add nsw i32 %x, 1
  store i32 %r, ptr %to
  ret void
}

define internal spir_func i32 @frozen(i32 %x) {
  %r = freeze i32 %x
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@through_calls(
; CHECK-NEXT: icmp ne i32 %x, 2147483647
define spir_func i1 @through_calls(i32 %x) {
  %n = call spir_func i32 @next(i32 %x)
  %f = call spir_func i32 @frozen(i32 %n)
  %r = icmp sgt i32 %f, %x
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@through_memory(
; CHECK-NEXT: icmp ne i32 %x, 2147483647
define spir_func i1 @through_memory(i32 %x) {
  %first = alloca i32
  %second = alloca i32
  call spir_func void @put_next(ptr %first, i32 %x)
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 4, i1 false)
  %n = load i32, ptr %second
  %f = freeze i32 %n
  %r = icmp sgt i32 %f, %x
  ret i1 %r
}

; CHECK-LABEL: define {{.*}}@others_keep_flags(
; CHECK: mul nsw i32
define spir_func i32 @others_keep_flags(i32 %x, ptr addrspace(1) %out) {
  %square = mul nsw i32 %x, %x
  store i32 %square, ptr addrspace(1) %out
  %f = freeze i32 %x
  ret i32 %f
}

; CHECK-LABEL: define {{.*}}@wide_shift(
; CHECK-NEXT: ret i32 256
define spir_func i32 @wide_shift() {
  %s = shl i32 1, 40
  %f = freeze i32 %s
  ret i32 %f
}

; CHECK-LABEL: define {{.*}}@odd_shift(
; CHECK-NEXT: ret i32 8388608
define spir_func i32 @odd_shift() {
  %s = shl i24 1, 40
  %f = freeze i24 %s
  %r = zext i24 %f to i32
  ret i32 %r
}

; CHECK-LABEL: define {{.*}}@lanes(
; CHECK-NEXT: ret <4 x i32> <i32 7, i32 0, i32 7, i32 0>
define spir_func <4 x i32> @lanes() {
  %v = insertelement <2 x i32> poison, i32 7, i32 0
  %s = shufflevector <2 x i32> %v, <2 x i32> <i32 undef, i32 1>, <4 x i32> <i32 0, i32 1, i32 poison, i32 2>
  %f = freeze <4 x i32> %s
  ret <4 x i32> %f
}

; CHECK-LABEL: define {{.*}}@never_written(
; CHECK-NEXT: ret i32 0
define spir_func i32 @never_written() {
  %array = alloca [4 x i32]
  %v = load i32, ptr %array
  %f = freeze i32 %v
  ret i32 %f
}

; CHECK-LABEL: define {{.*}}@not_a_number(
; CHECK: fadd nsz float
define spir_func float @not_a_number(float %x, float %y) {
  %sum = fadd nnan ninf nsz float %x, %y
  %f = freeze float %sum
  ret float %f
}

; CHECK-LABEL: define {{.*}}@out_of_range(
; CHECK-NOT: poison
; CHECK: ret i32 {{%|2147483647}}
define spir_func i32 @out_of_range() {
  %n = fptosi float 0x4270000000000000 to i32
  %f = freeze i32 %n
  ret i32 %f
}

; CHECK-LABEL: define {{.*}}@out_of_bounds(
; CHECK: getelementptr {{i32|\[4 x i8\]}},
define spir_func ptr addrspace(1) @out_of_bounds(ptr addrspace(1) %p, i64 %i) {
  %q = getelementptr inbounds i32, ptr addrspace(1) %p, i64 %i
  %f = freeze ptr addrspace(1) %q
  ret ptr addrspace(1) %f
}
