; A pointer operand points to what its instruction asks for, whatever the mangled name says. SYCL
; spells a generic pointer with no address space.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: llvm-spirv --round-trip %s
; RUN: llvm-spirv --spirv-ext=+SPV_KHR_untyped_pointers %s -o %t.spv
; RUN: %if recent-spirv-tools %{ spirv-val %t.spv %}
target triple = "spir64"

; CHECK: %exponent = OpFunctionParameter %_ptr_Generic_uint
; CHECK: %whole = OpFunctionParameter %_ptr_Generic_float
; CHECK: %quotients = OpFunctionParameter %_ptr_Generic_v2uint
; CHECK: %from = OpFunctionParameter %_ptr_Generic_float
; CHECK: %to = OpFunctionParameter %_ptr_CrossWorkgroup_float
; CHECK: %halves = OpFunctionParameter %_ptr_CrossWorkgroup_half
define spir_func void @f(ptr addrspace(4) %exponent, ptr addrspace(4) %whole, ptr addrspace(4) %quotients, ptr addrspace(4) %from, ptr addrspace(1) %to, ptr addrspace(1) %halves, float %x, <2 x float> %v) {
  %a = call spir_func float @_Z17__spirv_ocl_frexpfPi(float %x, ptr addrspace(4) %exponent)
  %b = call spir_func float @_Z16__spirv_ocl_modffPf(float %a, ptr addrspace(4) %whole)
  %c = call spir_func <2 x float> @_Z18__spirv_ocl_remquoDv2_fS_Pv(<2 x float> %v, <2 x float> %v, ptr addrspace(4) %quotients)
  %d = call spir_func <4 x float> @_Z26__spirv_ocl_vloadn_Rfloat4mPKfi(i64 0, ptr addrspace(4) %from, i32 4)
  call spir_func void @_Z19__spirv_ocl_vstorenDv4_fmPv(<4 x float> %d, i64 0, ptr addrspace(1) %to)
  call spir_func void @_Z23__spirv_ocl_vstore_halffmPU3AS1t(float %b, i64 0, ptr addrspace(1) %halves)
  ret void
}

declare spir_func float @_Z17__spirv_ocl_frexpfPi(float, ptr addrspace(4))
declare spir_func float @_Z16__spirv_ocl_modffPf(float, ptr addrspace(4))
declare spir_func <2 x float> @_Z18__spirv_ocl_remquoDv2_fS_Pv(<2 x float>, <2 x float>, ptr addrspace(4))
declare spir_func <4 x float> @_Z26__spirv_ocl_vloadn_Rfloat4mPKfi(i64, ptr addrspace(4), i32)
declare spir_func void @_Z19__spirv_ocl_vstorenDv4_fmPv(<4 x float>, i64, ptr addrspace(1))
declare spir_func void @_Z23__spirv_ocl_vstore_halffmPU3AS1t(float, i64, ptr addrspace(1))
