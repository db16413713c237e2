; The signs of its factors choose a dot product's instruction. Its SPIR-V call has the result type
; in its name only on the way back.
; RUN: llvm-spirv -s %s -o - | llvm-dis | FileCheck %s --check-prefix=LOWERED
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_integer_dot_product -o %t.spv
; RUN: llvm-spirv -r -S --spirv-target-env=SPV-IR %t.spv -o - | FileCheck %s --check-prefix=RAISED

; LOWERED: call spir_func i32 @_Z16__spirv_SUDotKHRDv4_cDv4_h(<4 x i8> %signed, <4 x i8> %unsigned)
; RAISED: call spir_func i32 @_Z21__spirv_SUDotKHR_RintDv4_cDv4_h(<4 x i8> %signed, <4 x i8> %unsigned)

target triple = "spir64-unknown-unknown"

declare spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8>, <4 x i8>)

define spir_func i32 @mixed(<4 x i8> %unsigned, <4 x i8> %signed) {
  %sum = call spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8> %unsigned, <4 x i8> %signed)
  ret i32 %sum
}
