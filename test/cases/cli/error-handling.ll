; --spirv-error-handling chooses how a failed translation ends the program.
; RUN: not llvm-spirv %s --spirv-error-handling=exit -o %t.spv 2> %t.txt
; RUN: FileCheck %s --check-prefix=PLAIN < %t.txt
; RUN: not --crash llvm-spirv %s --spirv-error-handling=abort -o %t.spv 2>&1 | FileCheck %s --check-prefix=PLAIN
; PLAIN: {{^}}RequiresExtension:

; RUN: not llvm-spirv %s --spirv-error-handling=ignore -o %t.spv 2>&1 | FileCheck %s --check-prefix=SAVE
; SAVE: {{^}}Fails to save LLVM as SPIR-V: RequiresExtension:

; RUN: llvm-spirv %s --spirv-error-handling=abort --spirv-ext=+SPV_INTEL_subgroups -o %t.spv
; RUN: not llvm-spirv -r %t.spv --spirv-error-handling=ignore --spirv-ext=-all -o %t.bc 2>&1 | FileCheck %s --check-prefix=LOAD
; LOAD: {{^}}Fails to load SPIR-V as LLVM Module: InvalidModule:

target triple = "spir64"

define spir_func i32 @f(i32 %x) {
  %y = call spir_func i32 @__spirv_SubgroupShuffleINTEL(i32 %x, i32 %x)
  ret i32 %y
}

declare spir_func i32 @__spirv_SubgroupShuffleINTEL(i32, i32)
