; An imported function whose name only contains that of an enqueue is an ordinary function.
; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s
; RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o - | llvm-dis | FileCheck %s
target triple = "spir64"

declare spir_func void @trace__spirv_EnqueueKernel_calls(i32)
declare spir_func i32 @my__spirv_GetKernelWorkGroupSize()

; CHECK: %size = call spir_func i32 @my__spirv_GetKernelWorkGroupSize()
; CHECK: call spir_func void @trace__spirv_EnqueueKernel_calls(i32 %size)
define spir_kernel void @k() {
  %size = call spir_func i32 @my__spirv_GetKernelWorkGroupSize()
  call spir_func void @trace__spirv_EnqueueKernel_calls(i32 %size)
  ret void
}
