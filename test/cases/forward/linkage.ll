; Each linkage has a valid form: an import has no initialiser and no body.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
target triple = "spir64"

; CHECK-DAG: OpDecorate %elsewhere LinkageAttributes "elsewhere" Import
; CHECK-DAG: OpDecorate %shared LinkageAttributes "shared" Export
; CHECK-DAG: OpDecorate %declared LinkageAttributes "declared" Import
; CHECK-NOT: LinkageAttributes
; CHECK: %elsewhere = OpVariable %{{[^ ]*}} CrossWorkgroup{{$}}
; CHECK: %shared = OpVariable %{{[^ ]*}} CrossWorkgroup %uint_2
@elsewhere = available_externally addrspace(1) global i32 1
@shared = addrspace(1) global i32 2

declare spir_func void @declared()

define private spir_func void @hidden() {
  ret void
}

define available_externally spir_func void @inline() {
  call spir_func void @hidden()
  ret void
}

define spir_kernel void @k() {
  call spir_func void @inline()
  call spir_func void @declared()
  ret void
}
