; Lanes at a variable index are chosen by selection, but only on request.
; RUN: llvm-spirv %s -o - | spirv-dis | FileCheck %s --check-prefix=KEPT
; RUN: llvm-spirv %s --spirv-lower-dynamic-vector-index -o - | spirv-dis \
; RUN:   | FileCheck %s --check-prefix=GONE --implicit-check-not=Dynamic
; RUN: %if opencl %{ execute case %s -- --spirv-lower-dynamic-vector-index %}
; KEPT: OpVectorExtractDynamic
; KEPT: OpVectorInsertDynamic
; GONE: OpSelect
; LAUNCH: k
; ARG: int[4] 1 2 3 4 -> 1 2 -3 4
; ARG: int 2
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data, i32 %index) {
  %v = load <4 x i32>, ptr addrspace(1) %data
  %lane = extractelement <4 x i32> %v, i32 %index
  %negated = sub i32 0, %lane
  %changed = insertelement <4 x i32> %v, i32 %negated, i32 %index
  store <4 x i32> %changed, ptr addrspace(1) %data
  ret void
}
