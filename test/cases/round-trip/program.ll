; A program with a little of everything is the same after a round trip, however it comes back.

; RUN: llvm-spirv --round-trip %s | FileCheck %s
; RUN: llvm-spirv --round-trip --spirv-ext=+all %s | FileCheck %s
; RUN: llvm-spirv --round-trip --spirv-max-version=1.0 %s | FileCheck %s
; CHECK: program.ll: same program (5 functions); lost hints: !tbaa (1){{.*}}
; CHECK-NOT: {{.}}

; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv --round-trip --against %t.spv %s | FileCheck %s
; RUN: llvm-spirv --round-trip %t.spv | FileCheck %s --check-prefix=SPIRV
; SPIRV: .spv: same program (5 functions)

; Translating the output of -s gives the same module as translating directly.
; RUN: llvm-spirv -s %s -o - | llvm-spirv | cmp - %t.spv

target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64-unknown-unknown"

%struct.ndrange_t = type { i32, [3 x i64], [3 x i64], [3 x i64] }

@table = internal addrspace(2) constant [4 x i32] [i32 2, i32 3, i32 5, i32 7], align 4

define internal spir_func float @wave(float %x) {
  %y = call spir_func float @_Z3sinf(float %x)
  %z = call float @llvm.fmuladd.f32(float %y, float 2.0, float %x)
  ret float %z
}

define spir_func float @ramp(float %x) {
  %negative = fcmp olt float %x, 1.0
  %half = fmul nnan float %x, 0.5
  %y = select i1 %negative, float %half, float %x
  ret float %y
}

define spir_kernel void @sum(ptr addrspace(1) noalias %out, ptr addrspace(1) %count, i32 %n) {
entry:
  %id = call spir_func i64 @_Z15get_local_sizej(i32 %n)
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi float [ 0.0, %entry ], [ %added, %loop ]
  %low = and i32 %i, 3
  %slot = getelementptr inbounds [4 x i32], ptr addrspace(2) @table, i32 0, i32 %low
  %prime = load i32, ptr addrspace(2) %slot, align 4, !tbaa !1
  %real = sitofp i32 %prime to float
  %waved = call spir_func float @wave(float %real)
  %added = fadd float %total, %waved
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done

done:
  %result = phi float [ 1.0, %entry ], [ %added, %loop ]
  %ramped = call spir_func float @ramp(float %result)
  %mine = getelementptr float, ptr addrspace(1) %out, i64 %id
  store float %ramped, ptr addrspace(1) %mine, align 4
  %ran = zext i1 %any to i32
  %old = atomicrmw add ptr addrspace(1) %count, i32 %ran syncscope("device") seq_cst, align 4
  call spir_func void @_Z7barrierj(i32 1)
  ret void
}

define spir_kernel void @parent(i32 %value) {
  %range = alloca %struct.ndrange_t, align 8
  %literal = alloca <{ i32, i32, ptr addrspace(4), i32 }>, align 8
  %queue = call spir_func target("spirv.Queue") @_Z17get_default_queuev()
  call spir_func void @_Z10ndrange_1Dm(ptr sret(%struct.ndrange_t) %range, i64 4)
  store i32 20, ptr %literal, align 8
  %align = getelementptr inbounds i8, ptr %literal, i64 4
  store i32 8, ptr %align, align 4
  %captured = getelementptr inbounds i8, ptr %literal, i64 16
  store i32 %value, ptr %captured, align 8
  %generic = addrspacecast ptr %literal to ptr addrspace(4)
  %status = call spir_func i32 @__enqueue_kernel_basic(target("spirv.Queue") %queue, i32 0, ptr %range, ptr addrspace(4) addrspacecast (ptr @__parent_block_invoke_kernel to ptr addrspace(4)), ptr addrspace(4) %generic)
  %most = call i32 @__get_kernel_work_group_size_impl(ptr addrspace(4) addrspacecast (ptr @__parent_block_invoke_kernel to ptr addrspace(4)), ptr addrspace(4) %generic)
  ret void
}

define spir_kernel void @__parent_block_invoke_kernel(ptr addrspace(4) %literal) {
  ret void
}

declare i32 @__get_kernel_work_group_size_impl(ptr addrspace(4), ptr addrspace(4))
declare spir_func float @_Z3sinf(float)
declare spir_func i64 @_Z15get_local_sizej(i32)
declare spir_func void @_Z7barrierj(i32)
declare spir_func target("spirv.Queue") @_Z17get_default_queuev()
declare spir_func void @_Z10ndrange_1Dm(ptr sret(%struct.ndrange_t), i64)
declare spir_func i32 @__enqueue_kernel_basic(target("spirv.Queue"), i32, ptr, ptr addrspace(4), ptr addrspace(4))

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
!1 = !{!2, !2, i64 0}
!2 = !{!"int", !3, i64 0}
!3 = !{!"root"}
