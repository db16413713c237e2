; The first use gives a pointer its pointee, and each later one that disagrees casts.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
target triple = "spir64"

%node = type { ptr addrspace(1), float }

; CHECK: %node = OpTypeStruct %_ptr_CrossWorkgroup_uchar %float
; CHECK: %list = OpFunctionParameter %_ptr_CrossWorkgroup_node
; CHECK: %out = OpFunctionParameter %_ptr_CrossWorkgroup_float
; CHECK: %unused = OpFunctionParameter %_ptr_CrossWorkgroup_uchar
; CHECK: %slot = OpVariable %_ptr_Function__ptr_CrossWorkgroup_float Function
; CHECK: %at = OpPhi %_ptr_CrossWorkgroup_node %list %entry %[[#NEXT:]] %loop
; CHECK: %[[#NEXT]] = OpBitcast %_ptr_CrossWorkgroup_node %next
; CHECK-NEXT: OpBranchConditional
; CHECK: %[[#BITS:]] = OpBitcast %_ptr_CrossWorkgroup_uint %out
; CHECK-NEXT: OpStore %[[#BITS]] %uint_0
define spir_kernel void @k(ptr addrspace(1) %list, ptr addrspace(1) %out, ptr addrspace(1) %unused) {
entry:
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %out, ptr %slot
  %head = getelementptr %node, ptr addrspace(1) %list, i32 0, i32 1
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %list, %entry ], [ %next, %loop ]
  %field = getelementptr %node, ptr addrspace(1) %at, i32 0, i32 1
  %value = load float, ptr addrspace(1) %field
  store float %value, ptr addrspace(1) %out
  %next = getelementptr i8, ptr addrspace(1) %at, i32 16
  %is_last = icmp eq ptr addrspace(1) %next, null
  br i1 %is_last, label %done, label %loop
done:
  store i32 0, ptr addrspace(1) %out
  ret void
}
