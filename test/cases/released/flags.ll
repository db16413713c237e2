; No flag, value, pass name or extension name of version 0.1.0 disappears.
; RUN: rm -rf %t && mkdir %t && cd %t
; RUN: cp %s k.ll && cp %S/Inputs/extensions.flags %S/../library/Inputs/constants.spvasm .
; RUN: llvm-spirv k.ll
; RUN: %S/Inputs/run-commands < %S/Inputs/commands.txt

target triple = "spir64"

define spir_kernel void @k() {
  ret void
}
