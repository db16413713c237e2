; An extension that is only an instruction: forward, back, refused when off, and its operand rule.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_sigmoid -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=BACK
; RUN: not llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=OFF
; RUN: sed s/float/double/g %s > %t.ll
; RUN: not llvm-spirv %t.ll --spirv-ext=+SPV_INTEL_sigmoid -o %t.spv 2>&1 | FileCheck %s --check-prefix=WIDE

; CHECK: Capability SigmoidINTEL
; CHECK: Extension "SPV_INTEL_sigmoid"
; CHECK: FunctionParameter [[#FLOAT:]] [[#X:]]
; CHECK: FSigmoidINTEL [[#FLOAT]] [[#]] [[#X]]
; BACK: call spir_func float @_Z21__spirv_FSigmoidINTELf(float %x)
; OFF: help: allow it with --spirv-ext=+SPV_INTEL_sigmoid
; WIDE: OpFSigmoidINTEL
; WIDE-NEXT: Result value must be a scalar or vector of floating-point 16-bit or 32-bit type
; WIDE: in function f

target triple = "spir64-unknown-unknown"

declare spir_func float @__spirv_FSigmoidINTEL(float)

define spir_func float @f(float %x) {
  %y = call spir_func float @__spirv_FSigmoidINTEL(float %x)
  ret float %y
}
