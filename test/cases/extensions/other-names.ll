; An extension answers to the names that other releases have for it, in flags and in modules.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_arbitrary_precision_integers,+SPV_EXT_split_barrier \
; RUN:   --spirv-tools-dis -o %t.spvasm
; RUN: FileCheck %s < %t.spvasm
; CHECK: OpExtension "SPV_INTEL_arbitrary_precision_integers"
; CHECK: OpExtension "SPV_INTEL_split_barrier"

; RUN: llvm-spirv %s --spirv-ext=+SPV_ALTERA_arbitrary_precision_integers,+SPV_INTEL_split_barrier \
; RUN:   --spirv-ext=+SPV_INTEL_long_constant_composite,+SPV_INTEL_tensor_float32_rounding \
; RUN:   --spirv-ext=+SPV_INTEL_shader_atomic_bfloat16,+SPV_INTEL_non_constant_addrspace_printf \
; RUN:   --spirv-tools-dis -o - | FileCheck %s --check-prefix=ALTERA
; ALTERA: OpExtension "SPV_ALTERA_arbitrary_precision_integers"

; RUN: sed s/SPV_INTEL_split/SPV_EXT_split/ %t.spvasm > %t.renamed.spvasm
; RUN: llvm-spirv -r -S --spirv-target-env=SPV-IR %t.renamed.spvasm -o - | FileCheck %s --check-prefix=BACK
; BACK: call spir_func void @{{.*}}__spirv_ControlBarrierArrive
; RUN: not llvm-spirv -r --spirv-ext=-SPV_INTEL_split_barrier %t.renamed.spvasm -o %t.bc 2>&1 \
; RUN:   | FileCheck %s --check-prefix=OFF
; OFF: uses extension 'SPV_EXT_split_barrier'

target triple = "spir64"

define spir_func i13 @f(i13 %x) {
  call spir_func void @__spirv_ControlBarrierArriveINTEL(i32 2, i32 2, i32 260)
  ret i13 %x
}

declare spir_func void @__spirv_ControlBarrierArriveINTEL(i32, i32, i32)
