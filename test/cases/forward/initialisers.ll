; An initialiser may mention later variables and compute addresses, and a kernel's interface
; lists what it reaches through one.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
target triple = "spir64"

; CHECK: OpEntryPoint Kernel %{{[0-9]+}} "k" %numbers %text %table{{$}}
; CHECK: %[[#SECOND:]] = OpSpecConstantOp %{{.*}} PtrAccessChain %numbers
; CHECK: %[[#BYTES:]] = OpSpecConstantOp %_ptr_CrossWorkgroup_uchar Bitcast %[[#SECOND]]
; CHECK: %[[#FIRST:]] = OpSpecConstantOp %{{.*}} InBoundsPtrAccessChain %text %uint_0 %uint_0
; CHECK: %[[#ALL:]] = OpSpecConstantComposite %{{.*}} %[[#BYTES]] %[[#FIRST]]
; CHECK: %table = OpVariable %{{.*}} CrossWorkgroup %[[#ALL]]
@table = addrspace(1) global { ptr addrspace(1), ptr addrspace(2) } {
  ptr addrspace(1) getelementptr ([2 x i32], ptr addrspace(1) @numbers, i64 0, i64 1),
  ptr addrspace(2) @text
}
@numbers = addrspace(1) global [2 x i32] [i32 1, i32 2]
@text = addrspace(2) constant [3 x i8] c"ab\00"
@unused = addrspace(1) global i32 0

define spir_kernel void @k() {
  %entry = load ptr addrspace(1), ptr addrspace(1) @table
  store i32 3, ptr addrspace(1) %entry
  ret void
}
