; Conversions of integers past 128 bits saturate and overflow, which lli cannot show.
; REQUIRES: opencl
; RUN: execute case %s
; LAUNCH: k
; ARG: long[12] -> 0 0 0x40000000 -1 -1 0x7fffffffffffffff 0 0 0x8000000000000000
; ARG: float[2] -> inf -inf
; ARG: double 0x49d0000000000000
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %integers, ptr addrspace(1) %floats, double %two.to.158) {
  %exact = call i192 @llvm.fptosi.sat.i192.f64(double %two.to.158)
  %huge = fmul double %two.to.158, %two.to.158
  %greatest = call i192 @llvm.fptosi.sat.i192.f64(double %huge)
  %negative = fneg double %huge
  %least = call i192 @llvm.fptosi.sat.i192.f64(double %negative)
  %v0 = insertelement <3 x i192> poison, i192 %exact, i32 0
  %v1 = insertelement <3 x i192> %v0, i192 %greatest, i32 1
  %v2 = insertelement <3 x i192> %v1, i192 %least, i32 2
  store <3 x i192> %v2, ptr addrspace(1) %integers, align 8
  %ends = shufflevector <3 x i192> %v2, <3 x i192> poison, <2 x i32> <i32 0, i32 2>
  %infinities = sitofp <2 x i192> %ends to <2 x float>
  store <2 x float> %infinities, ptr addrspace(1) %floats, align 4
  ret void
}
