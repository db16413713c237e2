; `minimum` keeps a NaN and prefers -0; `minnum` and its reductions skip a NaN, wherever it is.
; REQUIRES: opencl
; RUN: execute case %s
; LAUNCH: k
; ARG: float[8] -> nan nan -0 0 -3 2 nan nan
; ARG: float[4] 2 -3 1 nan
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <4 x float>, ptr addrspace(1) %in
  %nan = extractelement <4 x float> %v, i32 3
  %one = extractelement <4 x float> %v, i32 2
  %zero = fsub float %one, 1.0
  %r0 = call float @llvm.minimum.f32(float %one, float %nan)
  %r1 = call float @llvm.maximum.f32(float %nan, float %one)
  %r2 = call float @llvm.minimum.f32(float %zero, float -0.0)
  %r3 = call float @llvm.maximum.f32(float -0.0, float %zero)
  %r4 = call float @llvm.vector.reduce.fmin.v4f32(<4 x float> %v)
  %r5 = call float @llvm.vector.reduce.fmax.v4f32(<4 x float> %v)
  %r6 = call float @llvm.vector.reduce.fminimum.v4f32(<4 x float> %v)
  %r7 = call float @llvm.vector.reduce.fmaximum.v4f32(<4 x float> %v)
  %v0 = insertelement <8 x float> poison, float %r0, i32 0
  %v1 = insertelement <8 x float> %v0, float %r1, i32 1
  %v2 = insertelement <8 x float> %v1, float %r2, i32 2
  %v3 = insertelement <8 x float> %v2, float %r3, i32 3
  %v4 = insertelement <8 x float> %v3, float %r4, i32 4
  %v5 = insertelement <8 x float> %v4, float %r5, i32 5
  %v6 = insertelement <8 x float> %v5, float %r6, i32 6
  %v7 = insertelement <8 x float> %v6, float %r7, i32 7
  store <8 x float> %v7, ptr addrspace(1) %out
  ret void
}
