; RUN: llvm-spirv --version | FileCheck %s --check-prefix=VERSION
; VERSION: LLVM version {{[0-9]+\.[0-9]+}}
; RUN: llvm-spirv -help | FileCheck %s --check-prefix=HELP
; HELP: SPIR-V to LLVM IR:
; HELP: --spirv-target-env
; HELP: Examples:
; RUN: llvm-spirv --spirv-ext=help | count 103

; This file has no triple.
; RUN: not llvm-spirv %s -o - 2>&1 | FileCheck %s --check-prefix=TRIPLE
; TRIPLE: --mtriple
; RUN: llvm-spirv %s --mtriple spir -spirv-text -o - | FileCheck %s --check-prefix=LOWEST
; LOWEST: 119734787 65536
; LOWEST: MemoryModel 1 2
; LOWEST: ExtInst {{.*}} fma
; RUN: llvm-spirv %s --mtriple spir64 --spirv-version=1.3 -spirv-text -o - | FileCheck %s --check-prefix=EXACT
; EXACT: 119734787 66304
; EXACT: MemoryModel 2 2

; Extensions are switched from left to right, and declared only when used.
; RUN: llvm-spirv %s --mtriple spir --spirv-ext=+all,-SPV_KHR_fma -spirv-text -o - | FileCheck %s --check-prefix=LOWEST
; RUN: llvm-spirv %s --mtriple spir --spirv-ext -all --spirv-ext +SPV_KHR_fma,+SPV_ALTERA_fpga_reg -o - \
; RUN:   | llvm-spirv --spirv-print-report | FileCheck %s --check-prefix=USED
; USED:      Number of extensions: 1
; USED-NEXT: SPV_KHR_fma

; RUN: llvm-spirv %s --mtriple spir --spirv-target-env=CL2.0 -o %t.spv 2>&1 | FileCheck %s --check-prefix=NOTE
; NOTE: Note: --spirv-target-env option ignored as it only affects translation from SPIR-V to LLVM IR

define spir_func float @f(float %x) {
  %r = call float @llvm.fma.f32(float %x, float %x, float %x)
  ret float %r
}
