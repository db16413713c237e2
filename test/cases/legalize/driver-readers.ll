; The readers in drivers turn functions whose last name is `spirv.llvm_*` into declarations, which
; cannot be internal, and some cannot link OpIAddCarry.
; REQUIRES: opencl
; RUN: execute case %s
; LAUNCH: k
; ARG: uint[3] 0x81020304 -> 0x04030281 0x02030481 1
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %data) {
  %x = load i32, ptr addrspace(1) %data
  %swapped = call i32 @llvm.bswap.i32(i32 %x)
  %rotated = call i32 @llvm.fshl.i32(i32 %x, i32 %x, i32 8)
  %sum = call {i32, i1} @llvm.uadd.with.overflow.i32(i32 %x, i32 %x)
  %carry = extractvalue {i32, i1} %sum, 1
  %carried = zext i1 %carry to i32
  %second = getelementptr i32, ptr addrspace(1) %data, i32 1
  %third = getelementptr i32, ptr addrspace(1) %data, i32 2
  store i32 %swapped, ptr addrspace(1) %data
  store i32 %rotated, ptr addrspace(1) %second
  store i32 %carried, ptr addrspace(1) %third
  ret void
}
