; A handle in a name's _R suffix is the result's type. It says nothing of a parameter.
; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_bindless_images %s --spirv-tools-dis -o - | FileCheck %s

; CHECK-DAG: [[IMAGE:%[a-z0-9_]+]] = OpTypeImage {{%[a-z0-9_]+}} 2D
; CHECK-DAG: [[LONG:%[a-z0-9_]+]] = OpTypeInt 64
; CHECK: [[HANDLE:%[a-z0-9_]+]] = OpFunctionParameter [[LONG]]
; CHECK: [[RESULT:%[a-z0-9_]+]] = OpConvertHandleToImageINTEL [[IMAGE]] [[HANDLE]]
; CHECK: OpImageQueryFormat {{%[a-z0-9_]+}} [[RESULT]]

target triple = "spir64"

declare spir_func ptr addrspace(1) @_Z76__spirv_ConvertHandleToImageINTEL_RPU3AS133__spirv_Image__void_1_0_0_0_0_0_0m(i64)
declare spir_func i32 @__spirv_ImageQueryFormat(ptr addrspace(1))

define spir_func i32 @format(i64 %handle) {
  %image = call spir_func ptr addrspace(1) @_Z76__spirv_ConvertHandleToImageINTEL_RPU3AS133__spirv_Image__void_1_0_0_0_0_0_0m(i64 %handle)
  %format = call spir_func i32 @__spirv_ImageQueryFormat(ptr addrspace(1) %image)
  ret i32 %format
}
