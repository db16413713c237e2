; What LLVM IR may say and SPIR-V may not is written in the nearest valid way.
; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_vector_compute %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=Restrict
target triple = "spir64"

; The address of a variable in Private memory is cast once.
; CHECK: %state = OpVariable %{{.*}} Private
; CHECK: %[[#ADDRESS:]] = OpSpecConstantOp %_ptr_Function_{{.*}} Bitcast %state
; CHECK: %element = OpInBoundsPtrAccessChain %_ptr_Function_uint %[[#ADDRESS]]
@state = internal global [4 x i32] zeroinitializer #0

define spir_func ptr @at(i64 %i) {
  %element = getelementptr inbounds [4 x i32], ptr @state, i64 0, i64 %i
  ret ptr %element
}

; Success is ordered as strongly as failure, and only a pointer can be restricted.
; CHECK: OpAtomicCompareExchange %uint %p %uint_1 %uint_514 %uint_514 %new %old
define spir_func i32 @swap(ptr addrspace(1) %p, i32 %new, i32 %old) !spirv.ParameterDecorations !{!{}, !{!{i32 19}}, !{}} {
  %found = call i32 @__spirv_AtomicCompareExchange(ptr addrspace(1) %p, i32 1, i32 512, i32 514, i32 %new, i32 %old)
  ret i32 %found
}

declare i32 @__spirv_AtomicCompareExchange(ptr addrspace(1), i32, i32, i32, i32, i32)

attributes #0 = { "VCGlobalVariable" }
