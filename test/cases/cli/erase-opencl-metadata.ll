; -s replaces the `opencl.*` metadata with `spirv.*`, and --spirv-erase-cl-md=false keeps both.
; RUN: llvm-spirv -s %s -o - | llvm-dis | FileCheck %s --implicit-check-not='!opencl.'
; RUN: llvm-spirv -s %s --spirv-erase-cl-md -o - | llvm-dis | FileCheck %s --implicit-check-not='!opencl.'
; RUN: llvm-spirv -s %s --spirv-erase-cl-md=false -o - | llvm-dis | FileCheck %s --check-prefixes=CHECK,KEPT

; KEPT-DAG:  !opencl.ocl.version = !{![[#VERSION:]]}
; KEPT-DAG:  ![[#VERSION]] = !{i32 2, i32 0}
; CHECK-DAG: !spirv.Source = !{![[#SOURCE:]]}
; CHECK-DAG: ![[#SOURCE]] = !{i32 3, i32 200000}

target triple = "spir64-unknown-unknown"

define spir_kernel void @k() {
  ret void
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
