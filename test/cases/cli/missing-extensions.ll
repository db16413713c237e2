; One run names all the extensions that a module needs, and the flag works as it stands.
; RUN: not llvm-spirv %s -o %t.spv 2> %t.err
; RUN: FileCheck %s < %t.err
; RUN: grep -o -e '--spirv-ext=.*' %t.err > %t.flag
; RUN: llvm-spirv %s @%t.flag -o %t.spv
; RUN: not llvm-spirv --round-trip %s 2>&1 | FileCheck %s
; CHECK: help: allow all that the module needs with --spirv-ext=
; CHECK-DAG: +SPV_INTEL_variable_length_array
; CHECK-DAG: +SPV_INTEL_function_pointers
; CHECK-DAG: +SPV_INTEL_inline_assembly

; What is allowed already is not named again.
; RUN: not llvm-spirv %s --spirv-ext=+SPV_INTEL_function_pointers -o %t.spv 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REST --implicit-check-not=function_pointers
; REST: help: allow all that the module needs with --spirv-ext=+{{[A-Za-z_]+}},+{{[A-Za-z_]+$}}

target triple = "spir64"

define spir_func void @f(i32 %n, ptr %callback) {
  %buffer = alloca i32, i32 %n
  call spir_func void %callback(ptr %buffer)
  call void asm sideeffect "nop", ""()
  ret void
}
