; As a signed number, true is -1; in a buffer it is the byte 1.
; REQUIRES: opencl
; RUN: execute case %s
; LAUNCH: k
; ARG: float[2] -> -1 1
; ARG: uchar[4] 1 7 7 7 -> 1 0 1 7
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %flags) {
  %true = load i1, ptr addrspace(1) %flags
  %signed = sitofp i1 %true to float
  %unsigned = uitofp i1 %true to float
  %second = getelementptr float, ptr addrspace(1) %out, i32 1
  store float %signed, ptr addrspace(1) %out
  store float %unsigned, ptr addrspace(1) %second
  %sum = add i1 %true, %true
  %below = icmp slt i1 %true, %sum
  %flag1 = getelementptr i1, ptr addrspace(1) %flags, i32 1
  %flag2 = getelementptr i1, ptr addrspace(1) %flags, i32 2
  store i1 %sum, ptr addrspace(1) %flag1
  store i1 %below, ptr addrspace(1) %flag2
  ret void
}
