; A predicated access points to what it loads or stores, and its memory operands are literals.
; REQUIRES: recent-spirv-tools
; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_predicated_io %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_predicated_io --round-trip %s
; RUN: llvm-spirv --spirv-ext=+all %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: sed 's/x, i32 4)/x, i32 1)/' %s | not llvm-spirv --spirv-ext=+all -o %t.spv 2>&1 | FileCheck %s --check-prefix=VOLATILE
; VOLATILE: A predicated access cannot be volatile
; RUN: sed 's/i32 2, i32 16)/i32 16, i32 16)/' %s | not llvm-spirv --spirv-ext=+all -o %t.spv 2>&1 | FileCheck %s --check-prefix=MASK
; MASK: its memory operands can only be
target triple = "spir64"

; CHECK: %from = OpFunctionParameter %_ptr_CrossWorkgroup_float
; CHECK: %to = OpFunctionParameter %_ptr_CrossWorkgroup_float
; CHECK: OpPredicatedLoadINTEL %float %from %c %x{{$}}
; CHECK: OpPredicatedLoadINTEL %float %from %c %x{{$}}
; CHECK: OpPredicatedStoreINTEL %to %{{.*}} %c{{$}}
; CHECK: OpPredicatedStoreINTEL %to %{{.*}} %c Aligned 16
define spir_func void @f(ptr addrspace(1) %from, ptr addrspace(1) %to, i1 %c, float %x) {
  %a = call spir_func float @_Z27__spirv_PredicatedLoadINTELPU3AS1Kvbfi(ptr addrspace(1) %from, i1 %c, float %x, i32 0)
  %b = call spir_func float @_Z27__spirv_PredicatedLoadINTELPU3AS1Kvbfi(ptr addrspace(1) %from, i1 %c, float %x, i32 4)
  call spir_func void @_Z28__spirv_PredicatedStoreINTELPU3AS1vfb(ptr addrspace(1) %to, float %a, i1 %c)
  call spir_func void @_Z28__spirv_PredicatedStoreINTELPU3AS1vfbii(ptr addrspace(1) %to, float %b, i1 %c, i32 2, i32 16)
  ret void
}

declare spir_func float @_Z27__spirv_PredicatedLoadINTELPU3AS1Kvbfi(ptr addrspace(1), i1, float, i32)
declare spir_func void @_Z28__spirv_PredicatedStoreINTELPU3AS1vfb(ptr addrspace(1), float, i1)
declare spir_func void @_Z28__spirv_PredicatedStoreINTELPU3AS1vfbii(ptr addrspace(1), float, i1, i32, i32)
