; No update is lost when many work-groups share the word around a narrow atomic.
; REQUIRES: opencl
; RUN: execute case %s
; LAUNCH: k global=4000 local=1
; ARG: uchar[4] 9 0 0 0 -> 255 160 0x60 0xf0
; ARG: float[1] -> 2000
; ARG: uint[1] -> 3
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %bytes, ptr addrspace(1) %sum, ptr addrspace(1) %ticket) {
  %byte = getelementptr i8, ptr addrspace(1) %bytes, i32 1
  %short = getelementptr i8, ptr addrspace(1) %bytes, i32 2
  %a = atomicrmw add ptr addrspace(1) %byte, i8 1 monotonic
  %b = atomicrmw sub ptr addrspace(1) %short, i16 1 monotonic
  %n = atomicrmw nand ptr addrspace(1) %bytes, i8 0 release
  %c = atomicrmw fadd ptr addrspace(1) %sum, float 0.5 syncscope("device") acq_rel
  %d = atomicrmw uinc_wrap ptr addrspace(1) %ticket, i32 6 seq_cst
  ret void
}
