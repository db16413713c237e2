; RUN: llvm-spirv --passes=help | FileCheck %s --check-prefix=LIST
; LIST: call-blocks-directly
; LIST: legalize

; Only the named pass runs: the variable goes, and the built-in stays as it is.
; RUN: llvm-spirv --passes=mem2reg -S %s -o - | FileCheck %s --check-prefix=ONE
; ONE-NOT: alloca
; ONE: call spir_func float @_Z3sinf(float %x)

; RUN: llvm-spirv --print-after=set-target,lower-builtins %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=DUMP
; DUMP: ; *** IR Dump After set-target ***
; DUMP: call spir_func float @_Z3sinf
; DUMP: ; *** IR Dump After lower-builtins ***
; DUMP: call spir_func float @_Z15__spirv_ocl_sinf
; DUMP-NOT: IR Dump
; RUN: llvm-spirv %s -o - | cmp - %t.spv

; RUN: llvm-spirv --time-passes %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=TIME
; TIME: ms {{.*}}% parse
; TIME: ms {{.*}}% legalize
; TIME: ms 100.0% total

; RUN: not llvm-spirv --passes=legalise %s 2>&1 | FileCheck %s --check-prefix=TYPO
; TYPO: Unknown pass 'legalise'
; TYPO: did you mean legalize?
; RUN: not llvm-spirv --to-text --print-after=legalize %t.spv 2>&1 | FileCheck %s --check-prefix=NONE
; NONE: need LLVM IR as the input

; -s runs two more passes, and its result translates as the original does.
; RUN: llvm-spirv -s --passes=help | FileCheck %s --check-prefixes=LIST,LAST
; LAST: metadata
; LAST-NEXT: drop-unused-hints
; RUN: llvm-spirv -s --print-after=metadata %s -o %t.bc 2>&1 | FileCheck %s --check-prefix=HEADER
; HEADER: ; *** IR Dump After metadata ***
; HEADER: !spirv.Source =
; RUN: llvm-spirv %t.bc -o - | cmp - %t.spv

target triple = "spir64-unknown-unknown"

define spir_func float @f(float %x) {
  %slot = alloca float
  store float %x, ptr %slot
  %same = load float, ptr %slot
  %y = call spir_func float @_Z3sinf(float %same)
  ret float %y
}

declare spir_func float @_Z3sinf(float)

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
