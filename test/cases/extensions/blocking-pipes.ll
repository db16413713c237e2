; Without its extension, a blocking pipe function stays an import.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_blocking_pipes -o %t.spv
; RUN: llvm-spirv -to-text %t.spv -o - | FileCheck %s
; RUN: llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=BACK
; RUN: llvm-spirv %s -spirv-text -o - | FileCheck %s --check-prefix=OFF

; CHECK: 5 ReadPipeBlockingINTEL
; BACK: call spir_func void @__read_pipe_2_bl(target("spirv.Pipe", 0) %pipe, ptr addrspace(4) %packet, i32 4, i32 4)
; OFF: LinkageAttributes "__read_pipe_2_bl" Import
; OFF: FunctionCall

target triple = "spir64-unknown-unknown"

declare spir_func void @__read_pipe_2_bl(target("spirv.Pipe", 0), ptr addrspace(4), i32, i32)

define spir_func void @f(target("spirv.Pipe", 0) %pipe, ptr addrspace(4) %packet) {
  call spir_func void @__read_pipe_2_bl(target("spirv.Pipe", 0) %pipe, ptr addrspace(4) %packet, i32 4, i32 4)
  ret void
}
