; Memory of two named address spaces never overlaps, so a move needs no generic pointer.
; REQUIRES: opencl
; RUN: llvm-spirv --spirv-max-version=1.0 %s -o %t.spv
; RUN: spirv-val --target-env opencl1.2 %t.spv
; RUN: execute case %s
; LAUNCH: k
; ARG: int[4] 1 2 3 4 -> 1 1 2 4
; ARG: int 8
target triple = "spir64"

@shared = internal addrspace(3) global [4 x i32] undef

define spir_kernel void @k(ptr addrspace(1) %data, i32 %size) {
  %own = alloca [4 x i32]
  %second = getelementptr i32, ptr addrspace(1) %data, i32 1
  call void @llvm.memmove.p3.p1.i32(ptr addrspace(3) @shared, ptr addrspace(1) %data, i32 %size, i1 false)
  call void @llvm.memmove.p0.p3.i32(ptr %own, ptr addrspace(3) @shared, i32 %size, i1 false)
  call void @llvm.memmove.p1.p0.i32(ptr addrspace(1) %second, ptr %own, i32 %size, i1 false)
  ret void
}
