; An ordering covers local (0x100) and global (0x200) memory, wherever the atomic object is.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: llvm-spirv --round-trip %s
; RUN: llvm-spirv --spirv-ext=+SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max \
; RUN:   %s -o - | spirv-dis | FileCheck %s --check-prefix=FLOAT
target triple = "spir64"

define spir_func void @f(ptr addrspace(1) %global, ptr addrspace(3) %local, ptr addrspace(4) %generic, ptr %private) {
  ; CHECK: OpAtomicStore %global %uint_1 %uint_772 %uint_1
  store atomic i32 1, ptr addrspace(1) %global syncscope("device") release, align 4
  ; CHECK: OpAtomicLoad %uint %local %uint_2 %uint_770
  %a = load atomic i32, ptr addrspace(3) %local syncscope("workgroup") acquire, align 4
  ; CHECK: OpAtomicIAdd %uint %generic %uint_0 %uint_776 %uint_1
  %b = atomicrmw add ptr addrspace(4) %generic, i32 1 acq_rel
  ; CHECK: OpAtomicCompareExchange %uint %global %uint_0 %uint_784 %uint_770
  %c = cmpxchg ptr addrspace(1) %global, i32 1, i32 2 seq_cst acquire
  ; CHECK: OpAtomicOr %uint %global %uint_0 %uint_0 %uint_1
  %d = atomicrmw or ptr addrspace(1) %global, i32 1 monotonic
  ; CHECK: OpAtomicStore %private %uint_0 %uint_4 %uint_1
  store atomic i32 1, ptr %private release, align 4
  ret void
}

define spir_func void @floats(ptr addrspace(1) %cell) {
  ; FLOAT: OpAtomicFAddEXT %float %cell %uint_0 %uint_784
  %a = atomicrmw fadd ptr addrspace(1) %cell, float 1.0 seq_cst
  ; FLOAT: OpAtomicFMinEXT %float %cell %uint_0 %uint_784
  %b = atomicrmw fmin ptr addrspace(1) %cell, float 1.0 seq_cst
  ret void
}
