; Under untyped pointers a chain yields an untyped pointer, and a variable in a loop moves to the
; entry block. A struct is returned through its pointer.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_task_sequence,+SPV_KHR_untyped_pointers -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=BACK

; CHECK: TypeUntypedPointerKHR [[#UNTYPED:]] 7
; CHECK: Label
; CHECK-COUNT-2: UntypedVariableKHR
; CHECK: TaskSequenceCreateINTEL [[#]] [[#TASKS:]] [[#]] 10 4294967295 0 1
; CHECK: UntypedInBoundsPtrAccessChainKHR [[#UNTYPED]] [[#FIELD:]]
; CHECK: Bitcast [[#]] [[#TYPED:]] [[#FIELD]]
; CHECK: Store [[#TYPED]] [[#TASKS]]
; CHECK: Label
; CHECK: TaskSequenceGetINTEL [[#]] [[#RESULT:]] [[#TASKS]]
; CHECK: Store [[#]] [[#RESULT]]
; BACK: call spir_func void @_Z28__spirv_TaskSequenceGetINTEL{{.*}}(ptr sret(%pair) %result,

target triple = "spir64-unknown-unknown"

%holder = type { target("spirv.TaskSequenceINTEL") }
%pair = type { i32, float }

declare spir_func target("spirv.TaskSequenceINTEL") @__spirv_TaskSequenceCreateINTEL(ptr, i32, i32, i32, i32)
declare spir_func void @__spirv_TaskSequenceGetINTEL(ptr sret(%pair), target("spirv.TaskSequenceINTEL"))

define spir_kernel void @k(i1 %again) {
  %holder = alloca %holder
  %tasks = call spir_func target("spirv.TaskSequenceINTEL") @__spirv_TaskSequenceCreateINTEL(ptr @task, i32 10, i32 -1, i32 0, i32 1)
  %field = getelementptr inbounds %holder, ptr %holder, i64 0, i32 0
  store target("spirv.TaskSequenceINTEL") %tasks, ptr %field
  br label %loop
loop:
  %result = alloca %pair
  call spir_func void @__spirv_TaskSequenceGetINTEL(ptr sret(%pair) %result, target("spirv.TaskSequenceINTEL") %tasks)
  br i1 %again, label %loop, label %end
end:
  ret void
}

define spir_func i32 @task() {
  ret i32 1
}
