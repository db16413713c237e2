; A constant vector whose lanes share bytes is stored bit by bit.
; REQUIRES: opencl
; RUN: execute case %s
; LAUNCH: k
; ARG: uchar[4] 0 0 0 9 -> 0x21 0x43 0x65 9
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  store <6 x i4> <i4 1, i4 2, i4 3, i4 4, i4 5, i4 6>, ptr addrspace(1) %out
  ret void
}
