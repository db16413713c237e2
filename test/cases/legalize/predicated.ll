; Lanes that are off are not read, written or divided by.
; REQUIRES: opencl, llvm-at-least-22
; RUN: execute case %s
; LAUNCH: k
; ARG: int[8] 9 9 9 9 9 9 9 9 -> 30 9 9 9 12 9 2 9
; ARG: int[3] 2 0 5
; ARG: int 3
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %length) {
  %v = call <4 x i32> @llvm.vp.load(ptr addrspace(1) %in, <4 x i1> splat (i1 true), i32 %length)
  %mask = call <4 x i1> @llvm.vp.icmp(<4 x i32> %v, <4 x i32> zeroinitializer, metadata !"sgt", <4 x i1> splat (i1 true), i32 %length)
  %quotients = call <4 x i32> @llvm.vp.sdiv(<4 x i32> splat (i32 60), <4 x i32> %v, <4 x i1> %mask, i32 %length)
  call void @llvm.experimental.vp.strided.store(<4 x i32> %quotients, ptr addrspace(1) %out, i32 8, <4 x i1> %mask, i32 %length)
  %first = call i32 @llvm.vp.cttz.elts(<4 x i32> %v, i1 false, <4 x i1> <i1 0, i1 1, i1 1, i1 1>, i32 %length)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 6
  store i32 %first, ptr addrspace(1) %at
  ret void
}
