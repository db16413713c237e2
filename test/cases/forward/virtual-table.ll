; HIP keeps the functions of a virtual table as global pointers. What -r makes of that goes forward
; again.
; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_function_pointers %s -o %t.spv
; RUN: %if recent-spirv-tools %{ spirv-val %t.spv %}
; RUN: llvm-spirv -r %t.spv -o %t.bc
; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_function_pointers %t.bc -o %t.again.spv
; RUN: %if recent-spirv-tools %{ spirv-val %t.again.spv %}
; RUN: llvm-spirv -r %t.again.spv -o - | opt -S -O2 | FileCheck %s
; CHECK: @table = {{.*}}addrspacecast (ptr @method to ptr addrspace(1))
; CHECK-LABEL: define {{.*}}@check(
; CHECK: ret i32 42
target triple = "spirv64"

@table = addrspace(1) constant [2 x ptr addrspace(1)] [ptr addrspace(1) null, ptr addrspace(1) addrspacecast (ptr @method to ptr addrspace(1))]

define spir_func i32 @method(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}

define spir_func i32 @check() {
  %entry = load ptr addrspace(1), ptr addrspace(1) getelementptr (ptr addrspace(1), ptr addrspace(1) @table, i32 1)
  %code = addrspacecast ptr addrspace(1) %entry to ptr
  %r = call spir_func i32 %code(i32 41)
  ret i32 %r
}
