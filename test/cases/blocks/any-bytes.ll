; SPIR-V enqueues any function with any bytes. Clang's runtime launches a kernel with a literal that
; states its own size, so -r makes both.
; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv
; RUN: llvm-spirv -r -S --spirv-target-env=CL2.0 %t.spv -o %t.ll && FileCheck %s < %t.ll
; RUN: llvm-spirv %t.ll -o - | spirv-dis | FileCheck %s --check-prefix=AGAIN
; RUN: llvm-spirv -r -S --spirv-target-env=SPV-IR %t.spv -o - | FileCheck %s --check-prefix=AS-IS
; RUN: sed -n -E "/^; (LAUNCH|ARG)/p" %s >> %t.ll
; RUN: %if device-enqueue %{ execute case --optimise %t.ll %}
target triple = "spir64"

; LAUNCH: parent
; ARG: int[8] -> 1000 7 0 8 11 1

; CHECK-DAG: define spir_kernel void @__child_block_invoke_{{.}}_kernel(ptr addrspace(4) %{{.*}}) {{.*}}!kernel_arg_addr_space
; CHECK-DAG: define spir_kernel void @__aligned_block_invoke_{{.}}_kernel(ptr addrspace(4) %{{.*}}, ptr addrspace(3) %
; CHECK-DAG: define spir_kernel void @aligned(

; Each size is that of the bytes and of a header in front, which keeps them aligned.
; AGAIN: OpEnqueueKernel {{.*}} %uint_32 %uint_8{{$}}
; AGAIN: OpEnqueueKernel {{.*}} %uint_80 %uint_64 %{{[^ ]+$}}
; AGAIN: OpEnqueueKernel {{.*}} %uint_16 %uint_8{{$}}
; AGAIN: OpGetKernelWorkGroupSize {{.*}} %uint_32 %uint_8{{$}}

; AS-IS: call {{.*}}__spirv_EnqueueKernel{{.*}} @child, {{.*}}, i32 16, i32 8)
; AS-IS: call {{.*}}__spirv_GetKernelWorkGroupSize{{.*}} @child, {{.*}}, i32 16, i32 8)

%range = type { i32, [3 x i64], [3 x i64], [3 x i64] }
%bytes = type { i32, i32, ptr addrspace(1) }

declare spir_func target("spirv.Queue") @_Z17get_default_queuev()
declare spir_func void @_Z10ndrange_1Dm(ptr sret(%range), i64)
declare spir_func i32 @__spirv_EnqueueKernel(target("spirv.Queue"), i32, ptr, i32, ptr addrspace(4), ptr addrspace(4), ptr, ptr addrspace(4), i32, i32)
declare spir_func i32 @__spirv_EnqueueKernel.1(target("spirv.Queue"), i32, ptr, i32, ptr addrspace(4), ptr addrspace(4), ptr, ptr addrspace(4), i32, i32, ptr)
declare spir_func i32 @__spirv_GetKernelWorkGroupSize(ptr, ptr addrspace(4), i32, i32)

; A plain function, whose first word is data.
define internal spir_func void @child(ptr addrspace(4) %given) {
  %numbers = load <2 x i32>, ptr addrspace(4) %given, align 4
  %field = getelementptr %bytes, ptr addrspace(4) %given, i32 0, i32 2
  %out = load ptr addrspace(1), ptr addrspace(4) %field
  store <2 x i32> %numbers, ptr addrspace(1) %out, align 4
  ret void
}

; A kernel, whose first two words look like a header that is too small.
define spir_kernel void @aligned(ptr addrspace(4) %given, ptr addrspace(3) %scratch) {
  %first = load i32, ptr addrspace(4) %given
  store volatile i32 11, ptr addrspace(3) %scratch
  %eleven = load volatile i32, ptr addrspace(3) %scratch
  %field = getelementptr %bytes, ptr addrspace(4) %given, i32 0, i32 2
  %out = load ptr addrspace(1), ptr addrspace(4) %field
  %third = getelementptr i32, ptr addrspace(1) %out, i32 3
  %fourth = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %first, ptr addrspace(1) %third
  store i32 %eleven, ptr addrspace(1) %fourth
  ret void
}

define internal spir_func void @idle(ptr addrspace(4) %nothing) {
  ret void
}

define spir_kernel void @parent(ptr addrspace(1) %out) {
  %range = alloca %range
  %bytes = alloca %bytes, align 64
  %size = alloca i64
  %param = addrspacecast ptr %bytes to ptr addrspace(4)
  %queue = call spir_func target("spirv.Queue") @_Z17get_default_queuev()
  call spir_func void @_Z10ndrange_1Dm(ptr sret(%range) %range, i64 1)
  %field = getelementptr %bytes, ptr %bytes, i32 0, i32 2
  store ptr addrspace(1) %out, ptr %field

  store <2 x i32> <i32 1000, i32 7>, ptr %bytes
  call spir_func i32 @__spirv_EnqueueKernel(target("spirv.Queue") %queue, i32 1, ptr %range, i32 0, ptr addrspace(4) null, ptr addrspace(4) null, ptr @child, ptr addrspace(4) %param, i32 16, i32 8)

  store <2 x i32> <i32 8, i32 4>, ptr %bytes
  store i64 4, ptr %size
  call spir_func i32 @__spirv_EnqueueKernel.1(target("spirv.Queue") %queue, i32 1, ptr %range, i32 0, ptr addrspace(4) null, ptr addrspace(4) null, ptr @aligned, ptr addrspace(4) %param, i32 16, i32 64, ptr %size)

  call spir_func i32 @__spirv_EnqueueKernel(target("spirv.Queue") %queue, i32 1, ptr %range, i32 0, ptr addrspace(4) null, ptr addrspace(4) null, ptr @idle, ptr addrspace(4) null, i32 0, i32 1)

  %most = call spir_func i32 @__spirv_GetKernelWorkGroupSize(ptr @child, ptr addrspace(4) %param, i32 16, i32 8)
  %is_some = icmp ne i32 %most, 0
  %flag = zext i1 %is_some to i32
  %fifth = getelementptr i32, ptr addrspace(1) %out, i32 5
  store i32 %flag, ptr addrspace(1) %fifth
  ret void
}

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
