; Clang casts a constexpr table out of constant memory. Reads stay there; other uses get a copy.
; REQUIRES: opencl
; RUN: execute case %s
; RUN: llvm-spirv %s -o - | llvm-spirv -r -S -o - | FileCheck %s
; LAUNCH: k
; ARG: int[1] 1 -> 30
target triple = "spir64"

; CHECK-NOT: @read.global
; CHECK: @passed.global = internal {{.*}}addrspace(1) constant
@read = private addrspace(2) constant [3 x i32] [i32 3, i32 10, i32 7]
@passed = private addrspace(2) constant [3 x i32] [i32 1, i32 2, i32 20]

define internal spir_func i32 @at(ptr addrspace(4) %p, i32 %i) noinline {
  %q = getelementptr i32, ptr addrspace(4) %p, i32 %i
  %r = load i32, ptr addrspace(4) %q
  ret i32 %r
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %i = load i32, ptr addrspace(1) %out
  %p = getelementptr i32, ptr addrspace(1) addrspacecast (ptr addrspace(2) @read to ptr addrspace(1)), i32 %i
  %a = load i32, ptr addrspace(1) %p
  %b = call spir_func i32 @at(ptr addrspace(4) addrspacecast (ptr addrspace(2) getelementptr (i32, ptr addrspace(2) @passed, i32 1) to ptr addrspace(4)), i32 %i)
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %out
  ret void
}
