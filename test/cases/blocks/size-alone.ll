; An enqueued variable is a literal if it states its size, though not its alignment.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; CHECK: OpEnqueueKernel {{.*}} %uint_24 %uint_8{{$}}

; With another number there, the function's address may be data.
; RUN: sed 's/store i32 24/store i32 7/' %s | not llvm-spirv -o %t.spv 2>&1 | FileCheck %s --check-prefix=DATA
; DATA: the address of body is used as a value
target triple = "spir64"

define spir_kernel void @k(target("spirv.Queue") %queue) {
  %range = alloca { i32, [3 x i64], [3 x i64], [3 x i64] }
  %literal = alloca <{ i32, i32, ptr addrspace(4), i64 }>, align 8
  store i32 24, ptr %literal
  %invoke = getelementptr i8, ptr %literal, i32 8
  store ptr addrspace(4) addrspacecast (ptr @body to ptr addrspace(4)), ptr %invoke
  %generic = addrspacecast ptr %literal to ptr addrspace(4)
  call spir_func i32 @__enqueue_kernel_basic(target("spirv.Queue") %queue, i32 0, ptr %range,
      ptr addrspace(4) addrspacecast (ptr @child to ptr addrspace(4)), ptr addrspace(4) %generic)
  ret void
}

define internal spir_func void @body(ptr addrspace(4) %literal) {
  ret void
}

define spir_kernel void @child(ptr addrspace(4) %literal) {
  call spir_func void @body(ptr addrspace(4) %literal)
  ret void
}

declare spir_func i32 @__enqueue_kernel_basic(target("spirv.Queue"), i32, ptr, ptr addrspace(4), ptr addrspace(4))
