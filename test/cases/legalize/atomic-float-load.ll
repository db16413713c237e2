; An atomic load leaves -0 as it is, also after a round trip through OpenCL 1.2.
; REQUIRES: opencl
; RUN: execute case %s
; LAUNCH: k
; ARG: float[2] -0 1 -> -0 -0
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data) {
  %value = load atomic float, ptr addrspace(1) %data seq_cst, align 4
  %second = getelementptr float, ptr addrspace(1) %data, i32 1
  store float %value, ptr addrspace(1) %second
  ret void
}
