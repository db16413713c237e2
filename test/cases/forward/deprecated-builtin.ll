; A built-in variable of a deprecated extension is refused, with advice that needs no other project.
; RUN: not llvm-spirv %s --spirv-ext=+all -o %t.spv 2>&1 | FileCheck %s --implicit-check-not=http
target triple = "spir64"

; CHECK: DeprecatedExtension
; CHECK: SPV_INTEL_hw_thread_queries
; CHECK-DAG: GlobalHWThreadIDINTEL = external addrspace(1) constant i32
; CHECK-DAG: remove the use of GlobalHWThreadIDINTEL
@__spirv_BuiltInGlobalHWThreadIDINTEL = external addrspace(1) constant i32

define spir_kernel void @thread(ptr addrspace(1) %out) {
  %id = load i32, ptr addrspace(1) @__spirv_BuiltInGlobalHWThreadIDINTEL
  store i32 %id, ptr addrspace(1) %out
  ret void
}
