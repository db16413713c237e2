; A 2x3 matrix, read with a stride, times its transpose.
; REQUIRES: opencl, llvm-at-least-22
; RUN: execute case %s
; LAUNCH: k
; ARG: int[6] 0 0 9 -> 14 32 9 32 77
; ARG: int[9] 1 4 0 2 5 0 3 6 0
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %cell = alloca [9 x i32]
  call void @llvm.memcpy.p0.p1.i64(ptr %cell, ptr addrspace(1) %in, i64 36, i1 false)
  %a = call <6 x i32> @llvm.matrix.column.major.load(ptr %cell, i64 3, i1 false, i32 2, i32 3)
  %t = call <6 x i32> @llvm.matrix.transpose(<6 x i32> %a, i32 2, i32 3)
  %p = call <4 x i32> @llvm.matrix.multiply(<6 x i32> %a, <6 x i32> %t, i32 2, i32 3, i32 2)
  call void @llvm.memcpy.p0.p1.i64(ptr %cell, ptr addrspace(1) %out, i64 20, i1 false)
  call void @llvm.matrix.column.major.store(<4 x i32> %p, ptr %cell, i64 3, i1 false, i32 2, i32 2)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %out, ptr %cell, i64 20, i1 false)
  ret void
}
