; A lane of a vector of pointers is chosen by selection, also where such vectors stay.
; REQUIRES: recent-spirv-tools
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_masked_gather_scatter -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=Dynamic
; CHECK: OpSelect
target triple = "spir64"

define <4 x ptr> @move(<4 x ptr> %v, i8 %from, i8 %to) {
  %lane = extractelement <4 x ptr> %v, i8 %from
  %moved = insertelement <4 x ptr> %v, ptr %lane, i8 %to
  ret <4 x ptr> %moved
}
