; Variables keep their first value, also after the optimiser of a driver.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: llvm-spirv -r %t.spv -o - | opt -S -passes='default<O2>' | FileCheck %s --check-prefix=VALUE
; RUN: llvm-spirv --round-trip %s
target triple = "spir64"

; CHECK: %count = OpVariable %{{[^ ]*}} CrossWorkgroup %
; CHECK: %anywhere = OpVariable %{{[^ ]*}} CrossWorkgroup %uint_9
@count = common addrspace(1) global i32 0
@anywhere = internal addrspace(4) constant i32 9
@address = addrspace(1) global ptr addrspace(4) @anywhere
@scale = addrspace(1) externally_initialized constant i32 0
@bias = internal addrspace(2) externally_initialized constant i32 0

; VALUE: @count = common {{.*}}global i32 0
; VALUE-LABEL: @generic(
; VALUE-NEXT: ret i32 9
define spir_func i32 @generic() {
  %x = load i32, ptr addrspace(4) @anywhere
  ret i32 %x
}

; VALUE-LABEL: @set_by_the_host(
; VALUE: load i32, ptr addrspace(1) @scale
; VALUE: load i32, ptr addrspace(2) @bias
define spir_func i32 @set_by_the_host() {
  %scale = load i32, ptr addrspace(1) @scale
  %bias = load i32, ptr addrspace(2) @bias
  %sum = add i32 %scale, %bias
  ret i32 %sum
}
