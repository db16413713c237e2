; OpenCL's functions take bfloat. The code of a NaN is an integer, so the other nan is the user's.
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_bfloat16,+SPV_INTEL_bfloat16_arithmetic -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s
; RUN: not llvm-spirv %s --spirv-ext=+SPV_KHR_bfloat16 -o %t.spv 2>&1 | FileCheck %s --check-prefix=OFF

; CHECK: Capability BFloat16ArithmeticINTEL
; CHECK: TypeFloat [[#BFLOAT:]] 16 0
; CHECK: ExtInst [[#BFLOAT]] [[#NAN:]] [[#]] nan
; CHECK: FunctionCall [[#BFLOAT]] [[#OWN:]] [[#]] [[#NAN]]
; CHECK: ExtInst [[#BFLOAT]] [[#]] [[#]] sin [[#OWN]]
; OFF: --spirv-ext=+SPV_INTEL_bfloat16_arithmetic

target triple = "spir64-unknown-unknown"

declare spir_func bfloat @_Z3nant(i16)
declare spir_func bfloat @_Z3nanDF16b(bfloat)
declare spir_func bfloat @_Z3sinDF16b(bfloat)

define spir_func bfloat @f(i16 %code) {
  %nan = call spir_func bfloat @_Z3nant(i16 %code)
  %own = call spir_func bfloat @_Z3nanDF16b(bfloat %nan)
  %sin = call spir_func bfloat @_Z3sinDF16b(bfloat %own)
  ret bfloat %sin
}
