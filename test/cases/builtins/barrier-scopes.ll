; OpenCL C has barriers for the work-group and the sub-group only.
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r -S --spirv-target-env=CL1.2 %t.spv -o - | FileCheck %s --check-prefix=OLD
; RUN: llvm-spirv -r -S --spirv-target-env=CL2.0 %t.spv -o - | FileCheck %s --check-prefix=NEW

; OLD: @_Z7barrierj(i32 0)
; OLD-NEXT: @_Z7barrierj(i32 2)
; OLD-NEXT: @_Z9mem_fencej(i32 1)
; NEW: @_Z18work_group_barrierj12memory_scope(i32 0, i32 3)
; NEW-NEXT: @_Z18work_group_barrierj12memory_scope(i32 2, i32 2)
; NEW-NEXT: @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 1, i32 5, i32 1)

target triple = "spir64"

declare spir_func void @__spirv_ControlBarrier(i32, i32, i32)

define spir_kernel void @k() {
  call spir_func void @__spirv_ControlBarrier(i32 0, i32 0, i32 0)
  call spir_func void @__spirv_ControlBarrier(i32 1, i32 1, i32 528)
  call spir_func void @__spirv_ControlBarrier(i32 4, i32 2, i32 272)
  ret void
}
