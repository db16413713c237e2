; A product with zero does not overflow, and one that wraps to zero does.
; There are two calls, which PoCL cannot link if they share a helper function.
; REQUIRES: opencl
; RUN: execute case %s
; LAUNCH: k global=3
; ARG: uint[6] 0 5 0x10000 0x10000 3 0x40000000 -> 0 0 0 1 0xc0000000 0
target triple = "spir64"

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @k(ptr addrspace(1) %pairs) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %first = getelementptr [2 x i32], ptr addrspace(1) %pairs, i64 %id, i32 0
  %second = getelementptr [2 x i32], ptr addrspace(1) %pairs, i64 %id, i32 1
  %a = load i32, ptr addrspace(1) %first
  %b = load i32, ptr addrspace(1) %second
  %result = call {i32, i1} @llvm.umul.with.overflow.i32(i32 %a, i32 %b)
  %product = extractvalue {i32, i1} %result, 0
  %again = call {i32, i1} @llvm.umul.with.overflow.i32(i32 %b, i32 %a)
  %overflow = extractvalue {i32, i1} %again, 1
  %flag = zext i1 %overflow to i32
  store i32 %product, ptr addrspace(1) %first
  store i32 %flag, ptr addrspace(1) %second
  ret void
}
