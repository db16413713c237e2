; SPIR-V calls whose arguments are not quite the operands of their instructions.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: llvm-spirv --round-trip %s
; RUN: llvm-spirv --passes=mend-spirv-calls -S %s -o - | FileCheck %s --check-prefix=PASS
target triple = "spir64"

%wrapper = type { half }
%nested = type { [1 x <2 x float>] }

; CHECK: OpGenericCastToPtr %_ptr_CrossWorkgroup_uchar %p{{$}}
; CHECK: OpGenericCastToPtrExplicit %_ptr_Workgroup_uchar %p Workgroup
define spir_func void @casts(ptr addrspace(4) %p) {
  %global = call spir_func ptr addrspace(1) @_Z33__spirv_GenericCastToPtr_ToGlobalPvi(ptr addrspace(4) %p, i32 5)
  %local = call spir_func ptr addrspace(3) @_Z40__spirv_GenericCastToPtrExplicit_ToLocalPv(ptr addrspace(4) %p)
  store i8 1, ptr addrspace(1) %global
  store i8 2, ptr addrspace(3) %local
  ret void
}

; CHECK: %[[#ONE:]] = OpExtInst %float %{{.*}} vload_half %ulong_1 %halves{{$}}
; CHECK: vstore_half %[[#ONE]] %ulong_2 %halves{{$}}
; CHECK: vstore_half_r %[[#ONE]] %ulong_3 %halves RTZ
define spir_func void @single_halves(ptr addrspace(1) %halves) {
  %x = call spir_func float @_Z11vloada_halfmPU3AS1KDh(i64 1, ptr addrspace(1) %halves)
  call spir_func void @_Z12vstorea_halffmPU3AS1Dh(float %x, i64 2, ptr addrspace(1) %halves)
  call spir_func void @_Z16vstorea_half_rtzfmPU3AS1Dh(float %x, i64 3, ptr addrspace(1) %halves)
  ret void
}

; PASS-LABEL: @single_numbers(
; PASS-NEXT: %[[FROM:.*]] = getelementptr i32, ptr addrspace(1) %numbers, i64 1
; PASS-NEXT: %[[X:.*]] = load i32, ptr addrspace(1) %[[FROM]], align 4
; PASS-NEXT: %[[TO:.*]] = getelementptr i32, ptr addrspace(1) %numbers, i64 2
; PASS-NEXT: store i32 %[[X]], ptr addrspace(1) %[[TO]], align 4
; CHECK: vloadn %ulong_3 %numbers 4
define spir_func <4 x i32> @single_numbers(ptr addrspace(1) %numbers) {
  %x = call spir_func i32 @_Z23__spirv_ocl_vloadn_RintmPU3AS1Kii(i64 1, ptr addrspace(1) %numbers, i32 1)
  call spir_func void @_Z19__spirv_ocl_vstorenimPU3AS1i(i32 %x, i64 2, ptr addrspace(1) %numbers)
  %four = call spir_func <4 x i32> @_Z24__spirv_ocl_vloadn_Rint4mPU3AS1Ki(i64 3, ptr addrspace(1) %numbers)
  ret <4 x i32> %four
}

; CHECK: %[[#OWN:]] = OpLoad %half
; CHECK: %[[#OTHER:]] = OpGroupNonUniformShuffleDown %half %uint_3 %[[#OWN]] %uint_1
; CHECK: OpStore %{{.*}} %[[#OTHER]]
define spir_func void @wrapped_in_memory(ptr addrspace(4) %got, ptr %sent) {
  call spir_func void @_Z34__spirv_GroupNonUniformShuffleDownI7wrapperET_jS1_j(ptr addrspace(4) sret(%wrapper) %got, i32 3, ptr byval(%wrapper) %sent, i32 1)
  ret void
}

; CHECK: %[[#INNER:]] = OpCompositeExtract %v2float %value 0 0
; CHECK: %[[#SIZE:]] = OpExtInst %v2float %{{.*}} fabs %[[#INNER]]
; CHECK: OpCompositeInsert %nested %[[#SIZE]] %{{.*}} 0 0
define spir_func %nested @wrapped_by_value(%nested %value) {
  %r = call spir_func %nested @_Z16__spirv_ocl_fabs6nested(%nested %value)
  ret %nested %r
}

; CHECK: %[[#NEW:]] = OpBitcast %uint %new
; CHECK: %[[#EXPECTED:]] = OpBitcast %uint %expected
; CHECK: %[[#OLD:]] = OpAtomicCompareExchange %uint %cell %uint_1 %uint_0 %uint_0 %[[#NEW]] %[[#EXPECTED]]
; CHECK: OpBitcast %float %[[#OLD]]
define spir_func float @exchange(ptr addrspace(1) %cell, float %new, float %expected) {
  %old = call spir_func float @__spirv_AtomicCompareExchange(ptr addrspace(1) %cell, i32 1, i32 0, i32 0, float %new, float %expected)
  ret float %old
}

declare spir_func float @__spirv_AtomicCompareExchange(ptr addrspace(1), i32, i32, i32, float, float)
declare spir_func ptr addrspace(1) @_Z33__spirv_GenericCastToPtr_ToGlobalPvi(ptr addrspace(4), i32)
declare spir_func ptr addrspace(3) @_Z40__spirv_GenericCastToPtrExplicit_ToLocalPv(ptr addrspace(4))
declare spir_func float @_Z11vloada_halfmPU3AS1KDh(i64, ptr addrspace(1))
declare spir_func void @_Z12vstorea_halffmPU3AS1Dh(float, i64, ptr addrspace(1))
declare spir_func void @_Z16vstorea_half_rtzfmPU3AS1Dh(float, i64, ptr addrspace(1))
declare spir_func i32 @_Z23__spirv_ocl_vloadn_RintmPU3AS1Kii(i64, ptr addrspace(1), i32)
declare spir_func void @_Z19__spirv_ocl_vstorenimPU3AS1i(i32, i64, ptr addrspace(1))
declare spir_func <4 x i32> @_Z24__spirv_ocl_vloadn_Rint4mPU3AS1Ki(i64, ptr addrspace(1))
declare spir_func void @_Z34__spirv_GroupNonUniformShuffleDownI7wrapperET_jS1_j(ptr addrspace(4) sret(%wrapper), i32, ptr byval(%wrapper), i32)
declare spir_func %nested @_Z16__spirv_ocl_fabs6nested(%nested)
