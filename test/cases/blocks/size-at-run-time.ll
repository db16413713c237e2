; The size of a block need not be constant, in either direction.
; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
; RUN: llvm-spirv -r -S --spirv-target-env=CL2.0 %t.spv -o - | FileCheck %s
target triple = "spir64"

declare spir_func i32 @__enqueue_kernel_basic(target("spirv.Queue"), i32, ptr, ptr addrspace(4), ptr addrspace(4))
declare spir_func i32 @__spirv_EnqueueKernel(target("spirv.Queue"), i32, ptr, i32, ptr addrspace(4), ptr addrspace(4), ptr, ptr addrspace(4), i32, i32)

%range = type { i32, [3 x i64], [3 x i64], [3 x i64] }

define spir_kernel void @child(ptr addrspace(4) %given) {
  ret void
}

; A literal that comes from elsewhere is asked for its size, and needs no copy on the way back.
; SPIRV: %[[SIZE:[^ ]+]] = OpLoad %uint
; SPIRV: %[[ALIGN:[^ ]+]] = OpLoad %uint
; SPIRV: OpEnqueueKernel {{.*}} %literal %[[SIZE]] %[[ALIGN]]{{$}}
; CHECK-LABEL: @pass_on(
; CHECK: call spir_func i32 @__enqueue_kernel_basic({{.*}} %literal)
define spir_func void @pass_on(target("spirv.Queue") %queue, ptr addrspace(4) %literal) {
  %range = alloca %range
  call spir_func i32 @__enqueue_kernel_basic(target("spirv.Queue") %queue, i32 0, ptr %range, ptr addrspace(4) addrspacecast (ptr @child to ptr addrspace(4)), ptr addrspace(4) %literal)
  ret void
}

; CHECK-LABEL: @launch(
; CHECK: %[[TOTAL:.*]] = add i32 %size, 16
; CHECK: %[[STACK:.*]] = call ptr @llvm.stacksave
; CHECK: %literal = alloca i8, i32 %[[TOTAL]], align 8
; CHECK: store i32 %[[TOTAL]], ptr
; CHECK: call void @llvm.memcpy{{.*}} %bytes, i32 %size,
; CHECK: call spir_func i32 @__enqueue_kernel_basic(
; CHECK-NEXT: call void @llvm.stackrestore.p0(ptr %[[STACK]])
define spir_func void @launch(target("spirv.Queue") %queue, ptr addrspace(4) %bytes, i32 %size) {
  %range = alloca %range
  call spir_func i32 @__spirv_EnqueueKernel(target("spirv.Queue") %queue, i32 0, ptr %range, i32 0, ptr addrspace(4) null, ptr addrspace(4) null, ptr @child, ptr addrspace(4) %bytes, i32 %size, i32 4)
  ret void
}
