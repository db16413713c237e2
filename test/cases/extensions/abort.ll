; An abort ends its block, and the phis that named that block forget it.
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_abort -o %t.spv
; RUN: llvm-spirv -r %t.spv -o - | opt -S -O2 | FileCheck %s --implicit-check-not="store i32 9"

target triple = "spir64"

; CHECK-LABEL: define {{.*}}@joins(
; CHECK: br i1
; CHECK-DAG: call spir_func void @_Z16__spirv_AbortKHRi(i32 %message)
; CHECK-DAG: store i32 1,
define spir_kernel void @joins(ptr addrspace(1) %out, i1 %fits, i32 %message) {
entry:
  br i1 %fits, label %end, label %bad
bad:
  call spir_func void @__spirv_AbortKHR(i32 %message)
  store i32 9, ptr addrspace(1) %out
  %late = add i32 %message, 1
  call spir_func void @__spirv_AbortKHR(i32 %late)
  br label %end
end:
  %value = phi i32 [ 1, %entry ], [ %late, %bad ]
  store i32 %value, ptr addrspace(1) %out
  ret void
}

; The check before a trap survives the optimiser, and no function gains a parameter.
; CHECK-LABEL: define {{.*}}@checked(i32 {{[a-z ]*}}%index)
; CHECK: br i1
; CHECK: call spir_func void @_Z16__spirv_AbortKHRi(i32 0)
define spir_func i32 @checked(i32 %index) {
  %fits = icmp ult i32 %index, 4
  br i1 %fits, label %good, label %bad
bad:
  call void @llvm.trap()
  unreachable
good:
  ret i32 %index
}

declare spir_func void @__spirv_AbortKHR(i32)
declare void @llvm.trap()
