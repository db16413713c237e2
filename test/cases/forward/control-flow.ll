; Blocks follow their dominators, variables stand first, a phi names each parent once, and a
; loop's merge block is its exit whichever way the header branches.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
target triple = "spir64"

; CHECK: %entry = OpLabel
; CHECK-NEXT: %late = OpVariable
; CHECK: %header = OpLabel
; CHECK: OpLoopMerge %exit %body PartialCount 4
; CHECK: %body = OpLabel
; CHECK: %both = OpPhi %uint %uint_7 %start{{$}}
define spir_kernel void @k(i32 %n) {
entry:
  br label %header
body:
  %late = alloca i32
  store i32 %i, ptr %late
  %next = add i32 %i, 1
  br label %header, !llvm.loop !0
header:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %is_done = icmp eq i32 %i, %n
  br i1 %is_done, label %exit, label %body
exit:
  ret void
}

define spir_func i32 @twice(i32 %n) {
start:
  switch i32 %n, label %end [ i32 1, label %end ]
end:
  %both = phi i32 [ 7, %start ], [ 7, %start ]
  ret i32 %both
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 4}
