; Pointers in vectors, under a mask, and as integers of odd widths.
; REQUIRES: opencl, llvm-at-least-22
; RUN: execute case %s
; LAUNCH: k
; ARG: int[8] 1 1 1 -> 1 21 11 0 12 0 7
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %buckets = getelementptr i32, ptr addrspace(1) %out, <5 x i3> <i3 1, i3 2, i3 1, i3 0, i3 0>
  %used = icmp ne <5 x ptr addrspace(1)> %buckets, zeroinitializer
  %mask = and <5 x i1> %used, <i1 1, i1 1, i1 1, i1 0, i1 0>
  call void @llvm.experimental.vector.histogram.add(<5 x ptr addrspace(1)> %buckets, i32 10, <5 x i1> %mask)
  %inside = getelementptr i8, ptr addrspace(1) %out, i32 28
  %aligned = call ptr addrspace(1) @llvm.ptrmask(ptr addrspace(1) %inside, i64 -16)
  %low = ptrtoint ptr addrspace(1) %inside to i4
  %offset = zext i4 %low to i32
  store i32 %offset, ptr addrspace(1) %aligned
  %wide = ptrtoint ptr addrspace(1) %out to i96
  %further = add i96 %wide, 24
  %back = inttoptr i96 %further to ptr addrspace(1)
  store i32 7, ptr addrspace(1) %back
  ret void
}
