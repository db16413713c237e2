; The instructions and intrinsics that LLVM 23 adds.
; REQUIRES: opencl, llvm-at-least-23
; RUN: execute case %s
; LAUNCH: k
; ARG: int[12] -> 0x5060 0x13 4 -3   7 7 1 0   0x50600000 0x5060 0 0
; ARG: int[4] 0x56 0xf0f0 9 -7
; ARG: int[2] 10 20 -> 17 27
; ARG: float[6] 1 -0.0 3 4 5 6 -> 1 0.0 3 -2.5 7.5 9
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %sums,
                           ptr addrspace(1) %floats) nooutline denormal_fpenv(preservesign) {
  %v = load <4 x i32>, ptr addrspace(1) %in
  %bits = extractelement <4 x i32> %v, i32 0
  %mask = extractelement <4 x i32> %v, i32 1
  %spread = call i32 @llvm.pdep(i32 %bits, i32 %mask)
  store i32 %spread, ptr addrspace(1) %out
  %packed = call i32 @llvm.pext(i32 u0x1234, i32 %mask)
  %out1 = getelementptr [4 x i8], ptr addrspace(1) %out, i64 1
  store i32 %packed, ptr addrspace(1) %out1

  ; The lanes that are off have the divisor 0.
  %on = icmp slt <4 x i32> %v, splat (i32 10)
  %divisors = select <4 x i1> %on, <4 x i32> splat (i32 2), <4 x i32> zeroinitializer
  %quotients = call <4 x i32> @llvm.masked.sdiv(<4 x i32> %v, <4 x i32> %divisors, <4 x i1> %on)
  %upper = shufflevector <4 x i32> %quotients, <4 x i32> poison, <2 x i32> <i32 2, i32 3>
  %out2 = getelementptr [4 x i8], ptr addrspace(1) %out, i64 2
  store <2 x i32> %upper, ptr addrspace(1) %out2
  %rests = call <4 x i32> @llvm.masked.urem(<4 x i32> %v, <4 x i32> %divisors, <4 x i1> %on)
  %rest = extractelement <4 x i32> %rests, i32 2
  %row = insertelement <4 x i32> <i32 7, i32 7, i32 0, i32 0>, i32 %rest, i32 2
  %out4 = getelementptr [16 x i8], ptr addrspace(1) %out, i64 1
  store <4 x i32> %row, ptr addrspace(1) %out4

  %masks = insertelement <2 x i32> splat (i32 u0xf0f00000), i32 %mask, i32 1
  %both = call <2 x i32> @llvm.pdep(<2 x i32> splat (i32 u0x56), <2 x i32> %masks)
  %out8 = getelementptr [8 x i8], ptr addrspace(1) %out, i64 4
  store <2 x i32> %both, ptr addrspace(1) %out8

  atomicrmw elementwise add ptr addrspace(1) %sums, <2 x i32> splat (i32 7) monotonic
  atomicrmw fmaximumnum ptr addrspace(1) %floats, float +qnan monotonic
  %floats1 = getelementptr float, ptr addrspace(1) %floats, i64 1
  atomicrmw fmaximumnum ptr addrspace(1) %floats1, float 0.0 monotonic
  %floats3 = getelementptr float, ptr addrspace(1) %floats, i64 3
  atomicrmw fminimumnum ptr addrspace(1) %floats3, float -2.5 monotonic
  %floats4 = getelementptr [8 x i8], ptr addrspace(1) %floats, i64 2
  %pair = load <2 x float>, ptr addrspace(1) %floats4
  %scaled = fmul <2 x float> %pair, splat (float 1.5)
  %same = fadd <2 x float> %scaled, zeroinitializer
  store <2 x float> %same, ptr addrspace(1) %floats4
  ret void
}
