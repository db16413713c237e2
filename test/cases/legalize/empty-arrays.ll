; An array of length zero takes no space, in a variable or in a buffer.
; REQUIRES: opencl
; RUN: execute case %s
; LAUNCH: k
; ARG: int[4] 0 0 0 2 -> 0 0 31 2
target triple = "spir64"

%packet = type { i32, [0 x i32] }
@packets = private constant [3 x %packet] [%packet { i32 11, [0 x i32] poison }, %packet { i32 21, [0 x i32] poison }, %packet { i32 31, [0 x i32] poison }]

define spir_kernel void @k(ptr addrspace(1) %out) {
  %last = getelementptr %packet, ptr addrspace(1) %out, i32 2, i32 1, i32 0
  %index = load i32, ptr addrspace(1) %last
  %from = getelementptr i32, ptr @packets, i32 %index
  %packet = load %packet, ptr %from
  %to = getelementptr %packet, ptr addrspace(1) %out, i32 %index
  store %packet %packet, ptr addrspace(1) %to
  ret void
}
