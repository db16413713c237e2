; The calls that extensions add have canonical forms.

; RUN: llvm-spirv --round-trip --spirv-ext=+all %s | FileCheck %s
; CHECK: same program

; RUN: sed 's/ToE4M3/ToE5M2/' %s | llvm-spirv --spirv-ext=+all -o %t.spv
; RUN: not llvm-spirv --round-trip --spirv-ext=+all --against %t.spv %s | FileCheck %s --check-prefix=FORMAT
; FORMAT: - {{.*}} call @__builtin_spirv_ConvertE2M1ToE4M3EXT
; FORMAT: + {{.*}} call @__builtin_spirv_ConvertE2M1ToE5M2EXT

; RUN: sed 's/round.upward/round.downward/' %s | llvm-spirv --spirv-ext=+all -o %t.spv
; RUN: not llvm-spirv --round-trip --spirv-ext=+all --against %t.spv %s | FileCheck %s --check-prefix=ROUNDING
; ROUNDING: - {{.*}} fdiv rtp
; ROUNDING: + {{.*}} fdiv rtn

target datalayout = "e-i64:64-G1"
target triple = "spir64-unknown-unknown"

declare spir_func <8 x i8> @_Z36__builtin_spirv_ConvertE2M1ToE4M3EXTi(i32)
declare spir_func void @_Z21__spirv_FixedExpINTELPvS_biiii(ptr sret(i68), ptr byval(i68), i1, i32, i32, i32, i32)
declare float @llvm.fpbuiltin.cos.f32(float)

define spir_func <8 x i8> @packed(i32 %nibbles) {
  %r = call spir_func <8 x i8> @_Z36__builtin_spirv_ConvertE2M1ToE4M3EXTi(i32 %nibbles)
  ret <8 x i8> %r
}

define spir_func void @wide(ptr %result, ptr %number) {
  call spir_func void @_Z21__spirv_FixedExpINTELPvS_biiii(ptr sret(i68) %result, ptr byval(i68) %number, i1 false, i32 20, i32 20, i32 0, i32 0)
  ret void
}

define spir_func float @bounded(float %x) {
  %r = call float @llvm.fpbuiltin.cos.f32(float %x) "fpbuiltin-max-error"="2.5"
  ret float %r
}

define spir_func float @rounded(float %x, float %y) strictfp {
  %r = call float @llvm.experimental.constrained.fdiv.f32(float %x, float %y, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  ret float %r
}
