; --passes, --print-after and --time-passes with -r.
; RUN: llvm-spirv %s -o %t.spv

; RUN: llvm-spirv -r --passes=help | FileCheck %s --check-prefix=LIST --implicit-check-not=legalize
; LIST: raise-builtin-variables
; LIST: remove-unused-functions

; Only the named pass runs, so the built-in variable stays.
; RUN: llvm-spirv -r --passes=remove-unused-functions -S %t.spv -o - \
; RUN:   | FileCheck %s --check-prefix=ONE --implicit-check-not=get_work_dim
; ONE: load i32, {{.*}} @__spirv_BuiltInWorkDim

; RUN: llvm-spirv -r %t.spv -o %t.bc
; RUN: llvm-spirv -r --passes=all %t.spv -o - | cmp - %t.bc

; RUN: llvm-spirv -r --print-after=build,raise-builtin-variables %t.spv -o %t.printed.bc 2>&1 \
; RUN:   | FileCheck %s --check-prefix=DUMP
; DUMP: ; *** IR Dump After build ***
; DUMP: load i32, {{.*}} @__spirv_BuiltInWorkDim
; DUMP: ; *** IR Dump After raise-builtin-variables ***
; DUMP: call spir_func i32 @_Z12get_work_dimv()
; DUMP-NOT: IR Dump
; RUN: cmp %t.printed.bc %t.bc

; RUN: llvm-spirv -r --time-passes %t.spv -o %t.bc 2>&1 | FileCheck %s --check-prefix=TIME
; TIME: ms {{.*}}% build
; TIME: ms {{.*}}% raise-builtin-variables
; TIME: ms {{.*}}% verify
; TIME: ms 100.0% total

; RUN: not llvm-spirv -r --print-after=legalize %t.spv 2>&1 | FileCheck %s --check-prefix=OTHER
; OTHER: Unknown pass 'legalize'
; OTHER: -r --passes=help lists the names

target triple = "spir64-unknown-unknown"

define spir_func i32 @dimensions() {
  %count = call spir_func i32 @_Z12get_work_dimv()
  ret i32 %count
}

declare spir_func i32 @_Z12get_work_dimv()

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
