; Fills and overlapping moves that are too long for a private copy.
; REQUIRES: opencl
; RUN: execute case %s
; LAUNCH: k
; ARG: uchar[6] -> 7 1 1 2 2 7
; ARG: uchar[10001]
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %bytes) {
  call void @llvm.memset.p1.i64(ptr addrspace(1) %bytes, i8 7, i64 10001, i1 false)
  %second = getelementptr i8, ptr addrspace(1) %bytes, i32 1
  %late = getelementptr i8, ptr addrspace(1) %bytes, i32 9995
  store i8 1, ptr addrspace(1) %second
  store i8 2, ptr addrspace(1) %late
  %up = getelementptr i8, ptr addrspace(1) %bytes, i32 2
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %up, ptr addrspace(1) %second, i64 9000, i1 false)
  %down = getelementptr i8, ptr addrspace(1) %bytes, i32 4999
  %middle = getelementptr i8, ptr addrspace(1) %bytes, i32 5000
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %down, ptr addrspace(1) %middle, i64 4996, i1 false)
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %out, ptr addrspace(1) %bytes, i64 3, i1 false)
  %rest = getelementptr i8, ptr addrspace(1) %out, i32 3
  %end = getelementptr i8, ptr addrspace(1) %bytes, i32 9994
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %rest, ptr addrspace(1) %end, i64 3, i1 false)
  ret void
}
