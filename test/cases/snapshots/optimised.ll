; What optimisers emit, and SPIR-V has no instruction for.
; RUN: %{snapshot} optimised CL1.2

target triple = "spir64"

define spir_func i32 @narrow(i32 %x) {
  %small = trunc i32 %x to i3
  switch i3 %small, label %other [ i3 -1, label %last ]
last:
  ret i32 1
other:
  %wide = sext i3 %small to i32
  ret i32 %wide
}

define spir_func i32 @intrinsics(i32 %a, i32 %b, <4 x i32> %v) {
  %rotated = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 5)
  %swapped = call i32 @llvm.bswap.i32(i32 %rotated)
  %least = call i32 @llvm.smin.i32(i32 %swapped, i32 %b)
  %sum = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %least, i32 %a)
  %carry = extractvalue { i32, i1 } %sum, 1
  %reduced = call i32 @llvm.vector.reduce.umax.v4i32(<4 x i32> %v)
  %result = select i1 %carry, i32 %reduced, i32 %least
  ret i32 %result
}

define spir_func void @transfers(ptr addrspace(1) %to, ptr addrspace(1) %from, i64 %size) {
  call void @llvm.memset.p1.i64(ptr addrspace(1) %to, i8 7, i64 12, i1 false)
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %to, ptr addrspace(1) %from, i64 %size, i1 false)
  ret void
}
