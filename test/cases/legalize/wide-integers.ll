; Products, quotients and shifts carry between the halves of an i128.
; REQUIRES: opencl
; RUN: execute case %s
; LAUNCH: k
; ARG: ulong[8] -> 1 0xfffffffffffffffe 0xffffffffffffffff 0 0xffffffffffffffff 0xffffffffffffffff 0 8
; ARG: ulong 0xffffffffffffffff
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i64 %a) {
  %cell = alloca i128
  %wide = zext i64 %a to i128
  store i128 %wide, ptr %cell
  %again = load i128, ptr %cell
  %square = mul i128 %wide, %again
  %root = udiv i128 %square, %wide
  %sign = ashr i128 %square, 100
  %minus.one = sdiv i128 %sign, 1
  %one = urem i128 %square, 2
  %high = shl i128 %one, 67
  %v0 = insertelement <4 x i128> poison, i128 %square, i32 0
  %v1 = insertelement <4 x i128> %v0, i128 %root, i32 1
  %v2 = insertelement <4 x i128> %v1, i128 %minus.one, i32 2
  %v3 = insertelement <4 x i128> %v2, i128 %high, i32 3
  store <4 x i128> %v3, ptr addrspace(1) %out, align 8
  ret void
}
