; available_externally travels as auxiliary data. For any other reader a variable is still an import.
; RUN: llvm-spirv %s --spirv-preserve-auxdata -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r -S --spirv-preserve-auxdata %t.spv -o - | FileCheck %s --implicit-check-not=spirv.Initializer
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=IGNORED

target triple = "spir64"

; CHECK: @table = available_externally addrspace(1) constant [2 x i32] [i32 1, i32 2]
; IGNORED: @table = external addrspace(1) constant [2 x i32]
@table = available_externally addrspace(1) constant [2 x i32] [i32 1, i32 2]
; CHECK: @address = external addrspace(1) global ptr addrspace(1)
@address = available_externally addrspace(1) global ptr addrspace(1) @table

; CHECK: define available_externally spir_func i32 @f()
define available_externally spir_func i32 @f() {
  ret i32 1
}
