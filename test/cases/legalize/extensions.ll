; An allowed extension expresses the construct, and then nothing is rewritten.
; REQUIRES: llvm-at-least-22
; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=CORE
; RUN: llvm-spirv %s --spirv-ext=+all,-SPV_KHR_untyped_pointers -spirv-text -o - \
; RUN:   | FileCheck %s --check-prefix=NATIVE
; CORE-NOT: OpExtension
; CORE: OpAtomicCompareExchange
; NATIVE-DAG: TypeInt [[#]] 24 0
; NATIVE-DAG: TypeVector{{(IdEXT)?}} [[#]] [[#]]
; NATIVE: AtomicFAddEXT
; NATIVE: BitReverse
; NATIVE: MaskedGatherINTEL
target triple = "spir64"

define spir_func <2 x i32> @f(ptr addrspace(1) %p, <2 x ptr addrspace(1)> %ps, <2 x i1> %mask, i24 %narrow, <5 x i32> %long) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float 1.0 monotonic
  %wider = zext i24 %narrow to i32
  %reversed = call i32 @llvm.bitreverse.i32(i32 %wider)
  %pair = shufflevector <5 x i32> %long, <5 x i32> poison, <2 x i32> <i32 0, i32 4>
  %fallback = insertelement <2 x i32> %pair, i32 %reversed, i32 0
  %v = call <2 x i32> @llvm.masked.gather(<2 x ptr addrspace(1)> align 4 %ps, <2 x i1> %mask, <2 x i32> %fallback)
  ret <2 x i32> %v
}
