; A struct that holds a function is no block literal, whatever the function is called, unless it
; starts with its own size and alignment and cannot change.
; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_function_pointers %s -o %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s
target triple = "spir64"

; CHECK-DAG: @numbers = {{.*}} { i32 1, i32 2, ptr {{.*}}@__k_block_invoke
; CHECK-DAG: @variable = {{.*}} { i32 16, i32 8, ptr {{.*}}@__k_block_invoke
; CHECK-DAG: @literal = {{.*}} { i32 16, i32 8, ptr null }
@numbers = addrspace(1) constant { i32, i32, ptr } { i32 1, i32 2, ptr @__k_block_invoke }
@variable = addrspace(1) global { i32, i32, ptr } { i32 16, i32 8, ptr @__k_block_invoke }
@literal = addrspace(1) constant { i32, i32, ptr } { i32 16, i32 8, ptr @body }

define internal spir_func void @__k_block_invoke(ptr addrspace(4) %self) {
  ret void
}

define internal spir_func void @body(ptr addrspace(4) %self) {
  ret void
}
