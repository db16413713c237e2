; Few drivers read the extensions that change how ordinary code is written, so +all uses none of them.
; RUN: llvm-spirv %s --spirv-ext=+all --spirv-tools-dis -o - | FileCheck %s --check-prefix=ALL \
; RUN:   --implicit-check-not=SPV_KHR_abort --implicit-check-not=float_controls2 \
; RUN:   --implicit-check-not=poison_freeze --implicit-check-not=SPV_AMD --implicit-check-not=SPV_NV
; ALL: OpExecutionMode {{.*}} ContractionOff

; A name counts before +all and after it, and no longer once it is forbidden.
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_abort,+SPV_AMD_weak_linkage,+all,+SPV_KHR_poison_freeze \
; RUN:   --spirv-ext=-SPV_AMD_weak_linkage,+all --spirv-tools-dis -o - \
; RUN:   | FileCheck %s --check-prefix=NAMED --implicit-check-not=SPV_AMD
; NAMED: OpExtension "SPV_KHR_abort"
; NAMED: OpExtension "SPV_KHR_poison_freeze"

; The defaults for fast math need SPIR-V 1.2.
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_float_controls2 --spirv-max-version=1.1 --spirv-tools-dis -o - \
; RUN:   | FileCheck %s --check-prefix=ALL --implicit-check-not=float_controls2

target triple = "spir64"

@g = weak addrspace(1) global i32 0

define spir_kernel void @k(ptr addrspace(1) %p, float %x, i1 %fits, <2 x half> %h) {
  %frozen = freeze i1 %fits
  br i1 %frozen, label %good, label %bad
bad:
  call void @llvm.trap()
  unreachable
good:
  %product = fmul float %x, %x
  %sum = fadd float %product, %x
  %fused = fadd contract float %sum, %x
  store float %fused, ptr addrspace(1) %p
  %old = atomicrmw fadd ptr addrspace(1) %p, <2 x half> %h seq_cst
  ret void
}

declare void @llvm.trap()
