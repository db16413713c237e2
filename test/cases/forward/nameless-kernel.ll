; A host finds a kernel by its name.
; RUN: not llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s
; CHECK: InvalidLlvmModule: {{.*}}Entry point function must have a name

target triple = "spir64"

define spir_kernel void @0() {
  ret void
}
