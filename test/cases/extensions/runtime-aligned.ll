; RuntimeAlignedINTEL is a parameter attribute. The decoration of that number, which the reference
; writes and `-r` then lists, is in no specification.
; REQUIRES: recent-spirv-tools
; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_runtime_aligned %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not="OpDecorate %b"
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=BACK
target triple = "spir64"

; CHECK: OpDecorate %a FuncParamAttr RuntimeAligned
; CHECK: OpDecorate %c FuncParamAttr RuntimeAligned
; BACK: !kernel_arg_runtime_aligned ![[#LIST:]]
; BACK: ![[#LIST]] = !{i1 true, i1 false, i1 true}
define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c)
    !kernel_arg_runtime_aligned !{i1 true, i1 false, i1 false}
    !spirv.ParameterDecorations !{!{}, !{}, !{!{i32 5940, i32 1}}} {
  ret void
}
