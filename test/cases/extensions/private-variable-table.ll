; A variable of vector compute has another storage class than the pointers that a table holds.
; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_vector_compute %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s
target triple = "spir64"

; CHECK: @table = {{.*}}[ptr @first, ptr @second]
@first = internal global i32 1 #0
@second = internal global i32 2 #0
@table = global [2 x ptr] [ptr @first, ptr @second] #0

attributes #0 = { "VCGlobalVariable" }
