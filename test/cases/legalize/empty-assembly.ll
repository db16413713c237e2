; Assembly with no instructions needs no extension. An output is the input that is tied to it.
; REQUIRES: opencl
; RUN: execute case %s
; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_inline_assembly %s -o - | spirv-dis | FileCheck %s
; CHECK: OpAsmCallINTEL
; LAUNCH: k
; ARG: int[1] 5 -> 45
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %slot = alloca i32
  %x = load i32, ptr addrspace(1) %out
  call void asm sideeffect "", "r,~{memory}"(ptr %slot)
  %same = call i32 asm " ", "=r,0"(i32 %x)
  %pair = call { i32, i32 } asm "", "=*m,=r,=r,2,1"(ptr elementtype(i32) %slot, i32 %same, i32 50)
  %fifty = extractvalue { i32, i32 } %pair, 0
  %five = extractvalue { i32, i32 } %pair, 1
  %r = sub i32 %fifty, %five
  store i32 %r, ptr addrspace(1) %out
  ret void
}
