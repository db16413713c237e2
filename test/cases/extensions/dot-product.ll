; The signs of the operands pick the opcode, and an unsigned first operand changes places.
; RUN: llvm-spirv %s --spirv-max-version=1.3 --spirv-ext=+SPV_KHR_integer_dot_product -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=BACK
; RUN: not llvm-spirv %s --spirv-max-version=1.3 -o %t.spv 2>&1 | FileCheck %s --check-prefix=OFF

; CHECK: OpSUDot{{(KHR)?}} %uint %signed %unsigned
; CHECK: OpUDotAccSat{{(KHR)?}} %uint %packed %packed %mixed PackedVectorFormat4x8Bit
; BACK: @_Z3dotDv4_cDv4_h(<4 x i8> %signed, <4 x i8> %unsigned)
; BACK: @_Z29dot_acc_sat_4x8packed_uu_uintjjj(i32 %packed, i32 %packed, i32 %mixed)
; OFF: --spirv-ext=+SPV_KHR_integer_dot_product

target triple = "spir64-unknown-unknown"

declare spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8>, <4 x i8>)
declare spir_func i32 @_Z29dot_acc_sat_4x8packed_uu_uintjjj(i32, i32, i32)

define spir_func i32 @f(<4 x i8> %unsigned, <4 x i8> %signed, i32 %packed) {
  %mixed = call spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8> %unsigned, <4 x i8> %signed)
  %sum = call spir_func i32 @_Z29dot_acc_sat_4x8packed_uu_uintjjj(i32 %packed, i32 %packed, i32 %mixed)
  ret i32 %sum
}
