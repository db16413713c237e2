; The classes of negative floats, whose sign bit must not be mistaken for magnitude.
; The lanes are -1, a negative subnormal, a negative signalling NaN and a quiet one.
; REQUIRES: opencl
; RUN: execute case %s
; LAUNCH: k
; ARG: uchar[4] -> 8 2 4 12
; ARG: uint[4] 0xbf800000 0x80000001 0xff800001 0x7fc00000
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <4 x float>, ptr addrspace(1) %in
  %quiet = call <4 x i1> @llvm.is.fpclass.v4f32(<4 x float> %v, i32 2)
  %quiet.mask = bitcast <4 x i1> %quiet to i4
  %v0 = insertelement <4 x i4> poison, i4 %quiet.mask, i32 0
  %subnormal = call <4 x i1> @llvm.is.fpclass.v4f32(<4 x float> %v, i32 144)
  %subnormal.mask = bitcast <4 x i1> %subnormal to i4
  %v1 = insertelement <4 x i4> %v0, i4 %subnormal.mask, i32 1
  %signalling = call <4 x i1> @llvm.is.fpclass.v4f32(<4 x float> %v, i32 1)
  %signalling.mask = bitcast <4 x i1> %signalling to i4
  %v2 = insertelement <4 x i4> %v1, i4 %signalling.mask, i32 2
  %not.finite = call <4 x i1> @llvm.is.fpclass.v4f32(<4 x float> %v, i32 519)
  %not.finite.mask = bitcast <4 x i1> %not.finite to i4
  %v3 = insertelement <4 x i4> %v2, i4 %not.finite.mask, i32 3
  %bytes = zext <4 x i4> %v3 to <4 x i8>
  store <4 x i8> %bytes, ptr addrspace(1) %out
  ret void
}
