; A work-item that traps does nothing more, in its function or in any caller.
; REQUIRES: opencl
; RUN: execute case %s
; RUN: llvm-spirv --spirv-max-version=1.0 %s -o %t.spv
; RUN: spirv-val --target-env opencl1.2 %t.spv
; RUN: llvm-spirv -r %t.spv -o - | opt -S -O2 | FileCheck %s
; RUN: llvm-spirv --round-trip %s
; LAUNCH: nested global=4
; ARG: int[4] -> 11 12 1 1
; LAUNCH: panics global=3
; ARG: int[3] -> 2 1 2
; LAUNCH: goes_no_further
; ARG: int[1] -> 1
target triple = "spir64"

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_func noundef i32 @checked(i32 %x) memory(none) {
  %fits = icmp ult i32 %x, 2
  br i1 %fits, label %good, label %bad
bad:
  call void @llvm.ubsantrap(i8 1)
  unreachable
good:
  %r = add i32 %x, 1
  ret i32 %r
}

define internal spir_func i32 @middle(i32 %x) noinline {
  %v = call spir_func i32 @checked(i32 %x)
  %r = add i32 %v, 10
  ret i32 %r
}

define spir_kernel void @nested(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %x = trunc i64 %id to i32
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 1, ptr addrspace(1) %place
  %v = call spir_func i32 @middle(i32 %x)
  store i32 %v, ptr addrspace(1) %place
  ret void
}

define internal spir_func void @panic() noreturn {
  call void @llvm.trap()
  unreachable
}

define spir_kernel void @panics(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 1, ptr addrspace(1) %place
  %is_bad = icmp eq i64 %id, 1
  br i1 %is_bad, label %bad, label %good
bad:
  call spir_func void @panic() noreturn
  unreachable
good:
  store i32 2, ptr addrspace(1) %place
  ret void
}

; CHECK-LABEL: define {{.*}}@goes_no_further(
; CHECK-NEXT: store i32 1,
; CHECK-NEXT: ret void
define spir_kernel void @goes_no_further(ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  call void @llvm.trap()
  %two = load i32, ptr addrspace(1) %out
  br label %last
last:
  store i32 %two, ptr addrspace(1) %out
  store i32 3, ptr addrspace(1) %out
  ret void
}
