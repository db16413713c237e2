; Decorations, modes, linkage and specialisation constants are the same after a round trip. The
; mutation test changes each of them.
; RUN: llvm-spirv --round-trip %s | FileCheck %s
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv --round-trip %t.spv | FileCheck %s
; CHECK: same program

; RUN: llvm-spirv --round-trip --json %s | FileCheck %s --check-prefix=JSON
; JSON-DAG: "cannot_tell":[]
; JSON-DAG: "trusted_rewrites":[{{.*}}"lower-builtins"
target triple = "spir64"

@count = addrspace(1) global i32 0, align 4

declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare spir_func i8 @_Z16convert_char_sati(i32)

define spir_func float @scale(ptr addrspace(1) align 4 %factor, float %x) {
  %f = load float, ptr addrspace(1) %factor, align 4
  %product = fmul float %f, %x
  %sum = fadd float %product, %x
  ret float %sum
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %bytes, i64 %i) !reqd_work_group_size !0 !intel_reqd_sub_group_size !1 {
  %taps = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 4, i32 3)
  %skip = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 5, i32 3)
  %rest = sub i32 %taps, %skip
  store i32 %rest, ptr addrspace(1) @count, align 4
  %byte = call spir_func i8 @_Z16convert_char_sati(i32 %rest)
  store i8 %byte, ptr addrspace(1) %bytes, align 1
  %place = getelementptr float, ptr addrspace(1) %out, i64 %i
  %scaled = call spir_func float @scale(ptr addrspace(1) %out, float 2.0)
  store float %scaled, ptr addrspace(1) %place, align 4
  ret void
}

!0 = !{i32 8, i32 1, i32 1}
!1 = !{i32 8}
