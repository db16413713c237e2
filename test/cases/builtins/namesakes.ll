; A function that only shares a built-in's name stays the user's function.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s

; CHECK-COUNT-7: OpFunctionCall
; CHECK-NEXT: OpExtInst %float {{.*}} cos

target triple = "spir64-unknown-unknown"

%struct.ray = type { float, float }

declare spir_func float @_Z6length3ray(ptr byval(%struct.ray))
declare spir_func i32 @_Z3max5color5color(i32, i32)
declare spir_func float @_Z3sinff(float, float)
declare spir_func i32 @_Z3dotii(i32, i32)
declare spir_func float @_Z6vload4mPU3AS1Kf(i64, ptr addrspace(1))
declare spir_func float @tan(float)
declare spir_func float @_Z3cosf(float)

define spir_func float @_Z4sqrtf(float %x) {
  ret float %x
}

define spir_func float @user(ptr %ray, ptr addrspace(1) %p, float %x) {
  %a = call spir_func float @_Z6length3ray(ptr byval(%struct.ray) %ray)
  %b = call spir_func i32 @_Z3max5color5color(i32 1, i32 2)
  %c = call spir_func float @_Z3sinff(float %x, float %x)
  %d = call spir_func i32 @_Z3dotii(i32 1, i32 2)
  %e = call spir_func float @_Z6vload4mPU3AS1Kf(i64 0, ptr addrspace(1) %p)
  %f = call spir_func float @tan(float %x)
  %g = call spir_func float @_Z4sqrtf(float %x)
  %h = call spir_func float @_Z3cosf(float %x)
  ret float %h
}
