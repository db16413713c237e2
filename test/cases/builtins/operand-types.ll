; Operands that SPIR-V allows and OpenCL C has no overload for.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r -S --spirv-target-env=CL2.0 %t.spv -o %t.ll
; RUN: FileCheck %s --implicit-check-not=__spirv_ < %t.ll
; RUN: llvm-spirv -r -S --spirv-target-env=SPV-IR %t.spv -o - | FileCheck %s --check-prefix=CALLS
; RUN: llvm-spirv --round-trip --spirv-target-env=CL1.2 %s
; RUN: llvm-spirv --round-trip --spirv-target-env=CL2.0 %s
; RUN: grep -E '^; (LAUNCH|ARG)' %s > %t.launch
; RUN: cat %t.launch %t.ll > %t.raised.ll
; RUN: cp %t.launch %t.optimised.ll && opt -O2 -S %t.ll >> %t.optimised.ll
; RUN: %if opencl %{ execute case %t.raised.ll && execute case %t.optimised.ll %}

target triple = "spir64"

; LAUNCH: numbers global=1
; ARG: int[5] -2 3 -> -6 -1 -6 2 33
; ARG: float[8] 1 2 3 4 5 6 7 8 -> 204 2 3 4 5 6 7 8
define spir_kernel void @numbers(ptr addrspace(1) %ints, ptr addrspace(1) %floats) {
  %second = getelementptr i32, ptr addrspace(1) %ints, i64 1
  %third = getelementptr i32, ptr addrspace(1) %ints, i64 2
  %fifth = getelementptr i32, ptr addrspace(1) %ints, i64 4
  %left = load i32, ptr addrspace(1) %ints
  %right = load i32, ptr addrspace(1) %second
  %both = load i64, ptr addrspace(1) %ints, align 4
; CHECK: @_Z6mul_hiii(
; CHECK: @_Z6mul_hijj(
; CALLS: @_Z20__spirv_SMulExtendedii(
; CALLS: @_Z20__spirv_UMulExtendedjj(
  %signed = call spir_func { i32, i32 } @__spirv_SMulExtended(i32 %left, i32 %right)
  store { i32, i32 } %signed, ptr addrspace(1) %ints
  %unsigned = call spir_func { i32, i32 } @__spirv_UMulExtended(i32 %left, i32 %right)
  store { i32, i32 } %unsigned, ptr addrspace(1) %third
; CHECK: call spir_func i64 @_Z8popcountl(
  %count = call spir_func i32 @__spirv_BitCount(i64 %both)
  store i32 %count, ptr addrspace(1) %fifth
; CHECK: fmul <8 x float>
  %vector = load <8 x float>, ptr addrspace(1) %floats, align 4
  %dot = call spir_func float @__spirv_Dot(<8 x float> %vector, <8 x float> %vector)
  store float %dot, ptr addrspace(1) %floats
  ret void
}

; An exclusive scan starts with the identity of the narrow type.
; LAUNCH: groups global=3 local=3
; ARG: char[3] 5 -3 100 -> 127 5 -3
; ARG: char[3] -> 102 102 102
; ARG: short[6] 1 2 3 -4 5 6 -> 3 -4 3 -4 3 -4
define spir_kernel void @groups(ptr addrspace(1) %bytes, ptr addrspace(1) %sums, ptr addrspace(1) %pairs) {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %own.byte = getelementptr i8, ptr addrspace(1) %bytes, i64 %id
  %own.sum = getelementptr i8, ptr addrspace(1) %sums, i64 %id
  %own.pair = getelementptr <2 x i16>, ptr addrspace(1) %pairs, i64 %id
  %byte = load i8, ptr addrspace(1) %own.byte
; CHECK: @_Z29work_group_scan_exclusive_mini(
  %least = call spir_func i8 @__spirv_GroupSMin(i32 2, i32 2, i8 %byte)
  store i8 %least, ptr addrspace(1) %own.byte
; CHECK: @_Z21work_group_reduce_addi(
  %sum = call spir_func i8 @__spirv_GroupIAdd(i32 2, i32 0, i8 %byte)
  store i8 %sum, ptr addrspace(1) %own.sum
; CHECK-COUNT-2: @_Z20work_group_broadcastjm({{.*}}, i64 1)
  %pair = load <2 x i16>, ptr addrspace(1) %own.pair
  %shared = call spir_func <2 x i16> @__spirv_GroupBroadcast(i32 2, <2 x i16> %pair, i32 1)
  store <2 x i16> %shared, ptr addrspace(1) %own.pair
  ret void
}

declare spir_func { i32, i32 } @__spirv_SMulExtended(i32, i32)
declare spir_func { i32, i32 } @__spirv_UMulExtended(i32, i32)
declare spir_func i32 @__spirv_BitCount(i64)
declare spir_func float @__spirv_Dot(<8 x float>, <8 x float>)
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func i8 @__spirv_GroupSMin(i32, i32, i8)
declare spir_func i8 @__spirv_GroupIAdd(i32, i32, i8)
declare spir_func <2 x i16> @__spirv_GroupBroadcast(i32, <2 x i16>, i32)
