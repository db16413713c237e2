; A built-in variable's dimension is an index like any other. Beyond the last, a size is 1.
; RUN: llvm-spirv %s --spirv-lower-dynamic-vector-index -o - | spirv-dis \
; RUN:   | FileCheck %s --implicit-check-not=Dynamic
; RUN: llvm-spirv %s --spirv-lower-dynamic-vector-index --round-trip
; RUN: %if opencl %{ execute case %s -- --spirv-lower-dynamic-vector-index %}
; CHECK: OpSelect
; LAUNCH: k global=4
; ARG: int[4] 0 1 7 0 -> 40 10 10 43
target triple = "spir64"

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i64 @_Z15get_global_sizej(i32)

define spir_kernel void @k(ptr addrspace(1) %data) {
  %item = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %data, i64 %item
  %dimension = load i32, ptr addrspace(1) %at
  %size = call spir_func i64 @_Z15get_global_sizej(i32 %dimension)
  %id = call spir_func i64 @_Z13get_global_idj(i32 %dimension)
  %tens = mul i64 %size, 10
  %both = add i64 %tens, %id
  %result = trunc i64 %both to i32
  store i32 %result, ptr addrspace(1) %at
  ret void
}
