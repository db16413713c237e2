; Where the addresses of constants meet those of variables, pointers become generic.
; REQUIRES: opencl
; RUN: execute case %s
; RUN: llvm-spirv %s -o - | llvm-spirv -r -S -o - | FileCheck %s
; RUN: llvm-spirv --round-trip %s
; LAUNCH: k
; ARG: int[6] 1 -> 7 42 41 1 83 41
target triple = "spir64"

%Slice = type { ptr, i64 }
; CHECK: @pair = {{.*}}addrspace(1) constant
@pair = private constant [2 x i32] [i32 41, i32 42]
@slice = private constant %Slice { ptr @pair, i64 2 }

; CHECK: @choose(i1 {{.*}}%first, ptr addrspace(4) %other)
define internal spir_func ptr @choose(i1 %first, ptr %other) noinline {
entry:
  %number = zext i1 %first to i32
  switch i32 %number, label %done [ i32 0, label %constant
                                    i32 5, label %done ]
constant:
  br label %done
done:
  %r = phi ptr [ %other, %entry ], [ %other, %entry ], [ getelementptr (i32, ptr @pair, i64 1), %constant ]
  ret ptr %r
}

define internal spir_func i32 @sum(ptr byval([2 x i32]) %numbers) noinline {
  %second = getelementptr i32, ptr %numbers, i64 1
  %a = load i32, ptr %numbers
  %b = load i32, ptr %second
  store i32 0, ptr %numbers
  %r = add i32 %a, %b
  ret i32 %r
}

define internal spir_func void @put(ptr addrspace(1) %out, i32 %index, ptr %from) {
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %index
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %at, ptr %from, i64 4, i1 false)
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %own = alloca i32
  %copy = alloca %Slice
  %i = load i32, ptr addrspace(1) %out
  %yes = icmp eq i32 %i, 1
  %no = icmp ne i32 %i, 1
  call void @llvm.lifetime.start.p0(i64 4, ptr %own)
  %a = call spir_func ptr @choose(i1 %yes, ptr %own)
  store i32 7, ptr %a
  call spir_func void @put(ptr addrspace(1) %out, i32 0, ptr %own)
  %b = call spir_func ptr @choose(i1 %no, ptr %own)
  call spir_func void @put(ptr addrspace(1) %out, i32 1, ptr %b)

  ; A pointer that is copied as numbers keeps its meaning.
  %bits = load volatile <2 x i64>, ptr @slice, align 8
  store volatile <2 x i64> %bits, ptr %copy, align 8
  %c = load ptr, ptr %copy
  call spir_func void @put(ptr addrspace(1) %out, i32 2, ptr %c)

  %end = ptrtoint ptr %b to i64
  %bytes = sub i64 %end, ptrtoint (ptr @pair to i64)
  %count = lshr i64 %bytes, 2
  %d = trunc i64 %count to i32
  store i32 %d, ptr %own
  call spir_func void @put(ptr addrspace(1) %out, i32 3, ptr %own)

  %e = call spir_func i32 @sum(ptr byval([2 x i32]) %c)
  store i32 %e, ptr %own
  call spir_func void @put(ptr addrspace(1) %out, i32 4, ptr %own)
  call spir_func void @put(ptr addrspace(1) %out, i32 5, ptr @pair)
  ret void
}
