; Constructs that SPIR-V spells in another way than LLVM are the same after a round trip.

; RUN: llvm-spirv --round-trip %s | FileCheck %s
; RUN: llvm-spirv --round-trip --spirv-max-version=1.0 --spirv-ext-inst=none %s | FileCheck %s
; RUN: llvm-spirv --round-trip --spirv-ext=+all %s | FileCheck %s
; CHECK: same program

; The body of a function that spells out an intrinsic is compared too.
; RUN: llvm-spirv %s --spirv-tools-dis -o - | sed 's/OpBitwiseOr/OpBitwiseXor/' > %t.spvasm
; RUN: not llvm-spirv --round-trip --against %t.spvasm %s | FileCheck %s --check-prefix=HELPER
; HELPER: @@ @spirv.llvm_bswap_i32
; HELPER: - {{.*}} or
; HELPER: + {{.*}} xor

; So is the byte that fills memory.
; RUN: sed 's/i8 7,/i8 8,/' %s | llvm-spirv -o %t.spv
; RUN: not llvm-spirv --round-trip --against %t.spv %s | FileCheck %s --check-prefix=FILL
; FILL: - call @llvm.memset(%arg0, i8 7, i64 12, i1 false)
; FILL: + call @llvm.memset(%arg0, i8 8, i64 12, i1 false)

target datalayout = "e-i64:64-v96:128-v192:256-G1"
target triple = "spir64-unknown-unknown"

define spir_func float @truths(i1 %a, i8 %byte, ptr addrspace(1) %p) {
  %b = trunc i8 %byte to i1
  %null = icmp eq ptr addrspace(1) %p, null
  %either = xor i1 %a, %b
  %both = and i1 %either, %null
  %frozen = freeze i1 %both
  call void @llvm.assume(i1 %a)
  %real = uitofp i1 %frozen to float
  %root = call afn float @llvm.sqrt.f32(float %real)
  %sum = call float @llvm.fmuladd.f32(float %root, float %real, float 1.0)
  ret float %sum
}

define spir_func i32 @integers(i32 %a, i32 %b, <4 x i32> %lanes, i24 %odd) {
  %pair = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
  %carry = extractvalue { i32, i1 } %pair, 1
  %mask = sext i1 %carry to i32
  %turned = call i32 @llvm.bswap.i32(i32 %mask)
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %lanes)
  %square = mul i24 %odd, %odd
  %wide = zext i24 %square to i32
  %least = call i32 @llvm.umin.i32(i32 %turned, i32 %sum)
  %all = call i32 @llvm.uadd.sat.i32(i32 %least, i32 %wide)
  ret i32 %all
}

define spir_func i1 @memory(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 4 %p, i8 7, i64 12, i1 false)
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 8 %q, ptr addrspace(1) align 4 %p, i64 12, i1 false)
  fence syncscope("workgroup") release
  %seen = load atomic i32, ptr addrspace(1) %p acquire, align 4
  %pair = cmpxchg ptr addrspace(1) %q, i32 %seen, i32 1 release acquire
  %won = extractvalue { i32, i1 } %pair, 1
  ret i1 %won
}
