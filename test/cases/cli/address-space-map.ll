; -r can give address spaces the numbers of another target. These are AMDGPU's.
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_function_pointers -o %t.spv
; RUN: llvm-spirv -r -S %t.spv --spirv-target-env=CL2.0 --spirv-addrspace-map=0:5,2:4,4:0 \
; RUN:   --spirv-function-program-addrspace=0 -o - | FileCheck %s

; CHECK: target datalayout = "{{.*}}-A5"
; CHECK: %node = type { ptr, ptr addrspace(4) }
; CHECK: @text = {{.*}}addrspace(4) constant
; CHECK: @head = addrspace(1) global %node { ptr addrspacecast (ptr addrspace(1) @other to ptr), ptr addrspace(4) @text }
; CHECK: @llvm.global_ctors = {{.*}} { i32 65535, ptr @start, ptr addrspace(5) null }
; CHECK: define spir_kernel void @k(ptr addrspace(4) %from, i32 %n, ptr addrspace(5) byval(%node) %copy)
; CHECK-SAME: !kernel_arg_addr_space ![[#SPACES:]]
; CHECK: %slot = alloca %node, align 8, addrspace(5)
; CHECK: call void @llvm.memcpy.p5.p4.i64(
; A built-in is chosen by what a space means, and its name has the new number.
; CHECK: call spir_func float @_Z5fractfPf(float 1.000000e+00, ptr %
; CHECK: call spir_func ptr addrspace(1) @__to_global(ptr %
; An import keeps the name by which it links.
; CHECK: call spir_func void @_Z6importPU3AS4i(ptr %
; CHECK: store ptr addrspace(5) addrspacecast (ptr @helper to ptr addrspace(5)),
; CHECK: call spir_func void @helper()
; CHECK: ![[#SPACES]] = !{i32 4, i32 0, i32 5}

; Two overloads may swap their names.
; RUN: llvm-spirv -r -S %t.spv --spirv-target-env=SPV-IR --spirv-addrspace-map=0:4,4:0 -o - | FileCheck %s --check-prefix=SWAP
; SWAP: %a = call {{.*}}_fractfPf(float 1.000000e+00, ptr %
; SWAP: %b = call {{.*}}_fractfPU3AS4f(float 1.000000e+00, ptr addrspace(4) %

; Where all spaces become one, so do casts and overloads.
; RUN: llvm-spirv -r -S %t.spv --spirv-target-env=SPV-IR --spirv-addrspace-map=1:0,2:0 --spirv-addrspace-map=4:0 -o - \
; RUN:   | FileCheck %s --check-prefix=FLAT --implicit-check-not='addrspace(' --implicit-check-not=addrspacecast
; FLAT-COUNT-2: call {{.*}}_fractfPf(

; RUN: llvm-spirv -r -S %t.spv --spirv-function-program-addrspace=7 -o - | FileCheck %s --check-prefix=PROGRAM
; PROGRAM: target datalayout = "{{.*}}-P7"
; PROGRAM: @llvm.global_ctors = {{.*}} { i32 65535, ptr addrspace(7) @start, ptr null }
; PROGRAM: call spir_func addrspace(7) void @helper()

; RUN: not llvm-spirv -r %t.spv --spirv-addrspace-map=1 -o %t.bc 2>&1 | FileCheck %s --check-prefix=FORMAT
; FORMAT: Invalid format for --spirv-addrspace-map entry "1". Expected "from:to".
; RUN: not llvm-spirv -r %t.spv --spirv-addrspace-map=10:1 -o %t.bc 2>&1 | FileCheck %s --check-prefix=FROM
; FROM: "10" is not a valid SPIRAddressSpace index (0-9).
; RUN: not llvm-spirv -r %t.spv --spirv-addrspace-map=1:x -o %t.bc 2>&1 | FileCheck %s --check-prefix=TO
; TO: "x" is not a valid unsigned address space number.
; RUN: not llvm-spirv -r %t.spv --spirv-addrspace-map=1:16777216 -o %t.bc 2>&1 | FileCheck %s --check-prefix=LIMIT
; LIMIT: the address space 16777216 is above the limit
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_function_pointers --spirv-addrspace-map=0:5 -o %t.spv 2>&1 \
; RUN:   | FileCheck %s --check-prefix=NOTE
; NOTE: Note: --spirv-addrspace-map option ignored

target triple = "spir64"

%node = type { ptr addrspace(4), ptr addrspace(2) }

@text = addrspace(2) constant i8 1
@other = addrspace(1) global i8 2
@head = addrspace(1) global %node { ptr addrspace(4) addrspacecast (ptr addrspace(1) @other to ptr addrspace(4)), ptr addrspace(2) @text }

define spir_kernel void @k(ptr addrspace(2) %from, i32 %n, ptr byval(%node) %copy) {
  %slot = alloca %node, align 8
  call void @llvm.memcpy.p0.p2.i64(ptr %slot, ptr addrspace(2) %from, i64 16, i1 false)
  %generic = addrspacecast ptr %slot to ptr addrspace(4)
  %a = call spir_func float @_Z5fractfPU3AS4f(float 1.0, ptr addrspace(4) %generic)
  %b = call spir_func float @_Z5fractfPf(float 1.0, ptr %slot)
  %global = call spir_func ptr addrspace(1) @__to_global(ptr addrspace(4) %generic)
  call spir_func void @_Z6importPU3AS4i(ptr addrspace(4) %generic)
  store ptr @helper, ptr addrspace(1) %global
  call spir_func void @helper()
  ret void
}

define spir_func void @helper() {
  ret void
}

define spir_kernel void @start() {
  ret void
}

declare void @llvm.memcpy.p0.p2.i64(ptr, ptr addrspace(2), i64, i1)
declare spir_func float @_Z5fractfPU3AS4f(float, ptr addrspace(4))
declare spir_func float @_Z5fractfPf(float, ptr)
declare spir_func ptr addrspace(1) @__to_global(ptr addrspace(4))
declare spir_func void @_Z6importPU3AS4i(ptr addrspace(4))

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @start, i32 33}
