; A __spirv_* call is its instruction: literals by the grammar, results as declared.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
target triple = "spir64"

; CHECK: OpDecorate %small SaturatedConversion
; CHECK: OpDecorate %small FPRoundingMode RTZ
; CHECK: OpStore %numbers %uint_42 Volatile|Aligned 4
; CHECK: %[[#WIDE:]] = OpBitcast %_ptr_CrossWorkgroup_double %numbers
; CHECK: %real = OpLoad %double %[[#WIDE]]
; CHECK: %small = OpConvertFToU %uchar %real
; CHECK: %[[#NAN:]] = OpIsNan %bool %real
; CHECK: %is_nan = OpSelect %uint %[[#NAN]] %uint_1 %uint_0
; CHECK: %[[#SUM:]] = OpIAddCarry %{{.*}} %is_nan %is_nan
; CHECK: OpStore %pair %[[#SUM]]
declare void @_Z13__spirv_StorePU3AS1iiii(ptr addrspace(1), i32, i32, i32)
declare double @_Z12__spirv_LoadPU3AS1i(ptr addrspace(1))
declare i8 @_Z34__spirv_ConvertFToU_Ruchar_sat_rtzd(double)
declare i32 @_Z13__spirv_IsNand(double)
declare void @_Z17__spirv_IAddCarryjj(ptr sret({ i32, i32 }), i32, i32)

define spir_kernel void @k(ptr addrspace(1) %numbers) {
  %pair = alloca { i32, i32 }
  call void @_Z13__spirv_StorePU3AS1iiii(ptr addrspace(1) %numbers, i32 42, i32 3, i32 4)
  %real = call double @_Z12__spirv_LoadPU3AS1i(ptr addrspace(1) %numbers)
  %small = call i8 @_Z34__spirv_ConvertFToU_Ruchar_sat_rtzd(double %real)
  %is_nan = call i32 @_Z13__spirv_IsNand(double %real)
  call void @_Z17__spirv_IAddCarryjj(ptr sret({ i32, i32 }) %pair, i32 %is_nan, i32 %is_nan)
  ret void
}
