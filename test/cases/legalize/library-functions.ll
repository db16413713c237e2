; Functions of the C library that nothing defines get a definition, as no driver has them.
; REQUIRES: opencl
; RUN: execute case %s
; RUN: llvm-spirv %s -o - | spirv-dis | FileCheck %s --implicit-check-not=" Import"
; LAUNCH: k
; ARG: int[10] 3 -> -155 0 0 -155 0 3 1 0 1 25186
target triple = "spir64"

; CHECK: OpEntryPoint
@abd = private constant [5 x i8] c"abd\00x"
@abd.too = private constant [5 x i8] c"abd\00y"
@high = private constant [4 x i8] c"ab\FF\00"

declare i32 @memcmp(ptr, ptr, i64)
declare i32 @bcmp(ptr, ptr, i64)
declare i32 @strncmp(ptr, ptr, i64)
declare i32 @strcmp(ptr, ptr)
declare i64 @strlen(ptr)
declare ptr @memchr(ptr, i32, i64)
declare ptr addrspace(1) @memset(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @memmove(ptr addrspace(1), ptr addrspace(1), i64)

define internal spir_func void @put(ptr addrspace(1) %out, i32 %index, i32 %value) {
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %index
  store i32 %value, ptr addrspace(1) %at
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %narrow = load i32, ptr addrspace(1) %out
  %three = zext i32 %narrow to i64
  %zero = sub i64 %three, 3
  %two = sub i64 %three, 1
  %five = add i64 %three, 2
  %r0 = call i32 @memcmp(ptr @abd, ptr @high, i64 %three)
  call spir_func void @put(ptr addrspace(1) %out, i32 0, i32 %r0)
  %r1 = call i32 @memcmp(ptr null, ptr null, i64 %zero)
  call spir_func void @put(ptr addrspace(1) %out, i32 1, i32 %r1)
  %r2 = call i32 @bcmp(ptr @abd, ptr @high, i64 %two)
  call spir_func void @put(ptr addrspace(1) %out, i32 2, i32 %r2)
  %r3 = call i32 @strcmp(ptr @abd, ptr @high)
  call spir_func void @put(ptr addrspace(1) %out, i32 3, i32 %r3)
  %r4 = call i32 @strncmp(ptr @abd, ptr @abd.too, i64 %five)
  call spir_func void @put(ptr addrspace(1) %out, i32 4, i32 %r4)
  %length = call i64 @strlen(ptr @abd)
  %r5 = trunc i64 %length to i32
  call spir_func void @put(ptr addrspace(1) %out, i32 5, i32 %r5)
  %b = call ptr @memchr(ptr @abd, i32 98, i64 %three)
  %is_second = icmp eq ptr %b, getelementptr (i8, ptr @abd, i64 1)
  %r6 = zext i1 %is_second to i32
  call spir_func void @put(ptr addrspace(1) %out, i32 6, i32 %r6)
  %d = call ptr @memchr(ptr @abd, i32 100, i64 %two)
  %has_d = icmp ne ptr %d, null
  %r7 = zext i1 %has_d to i32
  call spir_func void @put(ptr addrspace(1) %out, i32 7, i32 %r7)
  %sixth = getelementptr i32, ptr addrspace(1) %out, i32 6
  %eighth = getelementptr i32, ptr addrspace(1) %out, i32 8
  %moved = call ptr addrspace(1) @memmove(ptr addrspace(1) %eighth, ptr addrspace(1) %sixth, i64 %three)
  %last = getelementptr i32, ptr addrspace(1) %moved, i32 1
  call ptr addrspace(1) @memset(ptr addrspace(1) %last, i32 98, i64 %two)
  ret void
}
