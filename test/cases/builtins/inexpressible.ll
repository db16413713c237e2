; What OpenCL C cannot say stays a __spirv_* call, and is not turned into something near it.
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s

; CHECK: call spir_func void @_Z22__spirv_ControlBarrieriii(i32 %scope, i32 1, i32 528)
; CHECK: call spir_func i32 @_Z17__spirv_GroupIAddiii(i32 %scope, i32 0, i32 1)
; CHECK: call spir_func <2 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint214ocl_image2d_roi({{.*}}, i32 2)

target triple = "spir64-unknown-unknown"

declare spir_func void @__spirv_ControlBarrier(i32, i32, i32)
declare spir_func i32 @__spirv_GroupIAdd(i32, i32, i32)
declare spir_func <2 x i32> @__spirv_ImageQuerySizeLod(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), i32)

define spir_func <2 x i32> @f(i32 %scope, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  call spir_func void @__spirv_ControlBarrier(i32 %scope, i32 1, i32 528)
  %sum = call spir_func i32 @__spirv_GroupIAdd(i32 %scope, i32 0, i32 1)
  %size = call spir_func <2 x i32> @__spirv_ImageQuerySizeLod(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, i32 2)
  ret <2 x i32> %size
}
