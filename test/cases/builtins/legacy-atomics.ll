; The atomic functions of OpenCL C 1.2 are relaxed, and take 32 or 64 bits in global or local memory.
; RUN: llvm-spirv %s -o %t.spv
; RUN: llvm-spirv -r -S --spirv-target-env=CL1.2 %t.spv -o - | FileCheck %s
; RUN: %if opencl %{ execute case %s %}

; LAUNCH: k global=1
; ARG: int[4] 1 2 3 4 -> 42 12 9 5
; ARG: float[2] -0.0 1 -> -0.0 -0.0
; ARG: double[2] 1.5 0 -> 2.5 1.5

target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %ints, ptr addrspace(1) %floats, ptr addrspace(1) %doubles) {
; CHECK: @_Z9mem_fencej(i32 {{[23]}})
; CHECK-NEXT: @_Z11atomic_xchgPU3AS1Vii({{.*}}, i32 42)
; CHECK-NOT: mem_fence
  store atomic i32 42, ptr addrspace(1) %ints release, align 4

; CHECK: @_Z10atomic_addPU3AS1Vii({{.*}}, i32 10)
; CHECK-NEXT: @_Z9mem_fencej(i32 {{[23]}})
  %second = getelementptr i32, ptr addrspace(1) %ints, i64 1
  %a = atomicrmw add ptr addrspace(1) %second, i32 10 acquire

; CHECK-NOT: mem_fence
; CHECK: cmpxchg ptr addrspace(4) {{.*}}, i32 3, i32 9 syncscope("device") acq_rel acquire
; CHECK: atomicrmw umax ptr addrspace(4) {{.*}}, i32 5 syncscope("workgroup") monotonic
  %generic = addrspacecast ptr addrspace(1) %ints to ptr addrspace(4)
  %third = getelementptr i32, ptr addrspace(4) %generic, i64 2
  %b = cmpxchg ptr addrspace(4) %third, i32 3, i32 9 syncscope("device") acq_rel acquire
  %fourth = getelementptr i32, ptr addrspace(4) %generic, i64 3
  %c = atomicrmw umax ptr addrspace(4) %fourth, i32 5 syncscope("workgroup") monotonic

; CHECK: @_Z10atomic_addPU3AS1Vii({{.*}}, i32 0)
; CHECK: @_Z8atom_addPU3AS1Vll({{.*}}, i64 0)
; CHECK: @_Z9atom_xchgPU3AS1Vll(
; CHECK-NOT: mem_fence
; CHECK: ret void
  %float = load atomic float, ptr addrspace(1) %floats monotonic, align 4
  %next.float = getelementptr float, ptr addrspace(1) %floats, i64 1
  store float %float, ptr addrspace(1) %next.float
  %double = load atomic double, ptr addrspace(1) %doubles monotonic, align 8
  %next.double = getelementptr double, ptr addrspace(1) %doubles, i64 1
  store double %double, ptr addrspace(1) %next.double
  store atomic double 2.5, ptr addrspace(1) %doubles monotonic, align 8
  ret void
}
