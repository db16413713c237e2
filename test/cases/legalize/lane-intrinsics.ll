; Intrinsics that search, count or pack lanes. The mask is on for lanes 1 and 3.
; REQUIRES: opencl, llvm-at-least-22
; RUN: execute case %s
; LAUNCH: k
; ARG: int[24] -> 0 1 2 3   1 1 0 0   6 8 -1 -1   0 0 0 1   1 8 12 14   17 20 27 40
; ARG: int[4] 5 6 7 8
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <4 x i32>, ptr addrspace(1) %in
  %odd = trunc <4 x i32> %v to <4 x i1>
  %mask = xor <4 x i1> %odd, splat (i1 true)
  %five = extractelement <4 x i32> %v, i32 0
  %steps = call <4 x i32> @llvm.stepvector()
  %active = call <4 x i1> @llvm.get.active.lane.mask(i32 %five, i32 7)
  %actives = zext <4 x i1> %active to <4 x i32>
  %packed = call <4 x i32> @llvm.experimental.vector.compress(<4 x i32> %v, <4 x i1> %mask, <4 x i32> splat (i32 -1))
  %match = call <4 x i1> @llvm.experimental.vector.match(<4 x i32> %v, <2 x i32> <i32 8, i32 5>, <4 x i1> %mask)
  %matches = zext <4 x i1> %match to <4 x i32>
  %zeros = call i32 @llvm.experimental.cttz.elts(<4 x i1> %mask, i1 false)
  %last = call i32 @llvm.experimental.vector.extract.last.active(<4 x i32> %v, <4 x i1> %mask, i32 0)
  %sums = call <2 x i32> @llvm.vector.partial.reduce.add(<2 x i32> zeroinitializer, <4 x i32> %v)
  %found0 = call <4 x i32> @llvm.vector.insert(<4 x i32> poison, <2 x i32> %sums, i64 2)
  %found1 = insertelement <4 x i32> %found0, i32 %zeros, i32 0
  %found = insertelement <4 x i32> %found1, i32 %last, i32 1
  %carryless = call <4 x i32> @llvm.clmul(<4 x i32> %v, <4 x i32> <i32 5, i32 6, i32 5, i32 5>)
  %at0 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 0
  store <4 x i32> %steps, ptr addrspace(1) %at0
  %at1 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 1
  store <4 x i32> %actives, ptr addrspace(1) %at1
  %at2 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 2
  store <4 x i32> %packed, ptr addrspace(1) %at2
  %at3 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 3
  store <4 x i32> %matches, ptr addrspace(1) %at3
  %at4 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 4
  store <4 x i32> %found, ptr addrspace(1) %at4
  %at5 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 5
  store <4 x i32> %carryless, ptr addrspace(1) %at5
  ret void
}
