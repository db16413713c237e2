; Our assembly is that of SPIRV-Tools, and we read what its disassembler prints.
; RUN: llvm-spirv %s --spirv-tools-dis -o %t.spvasm
; RUN: FileCheck %s < %t.spvasm
; RUN: spirv-as --target-env spv1.0 %t.spvasm -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r -S %t.spv -o - | FileCheck %s --check-prefix=BACK
; RUN: spirv-dis %t.spv | llvm-spirv -r -S | FileCheck %s --check-prefix=BACK

; CHECK-DAG: %v2float = OpTypeVector %float 2
; CHECK-DAG: = OpConstant %float -0.25
; CHECK-DAG: = OpConstant %float 0x1p+128
; CHECK-DAG: %ulong_4294967296 = OpConstant %ulong 4294967296
; CHECK:     OpStore %p %{{[0-9]+}} Volatile|Aligned 8
; CHECK:     OpSwitch %n %done 4294967297 %more

; BACK: store volatile <2 x float> <float -2.500000e-01, float {{0x7FF0000000000000|\+inf}}>
; BACK: i64 4294967297, label %more
; BACK: store i64 4294967296

target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %q, i64 %n) {
  store volatile <2 x float> <float -0.25, float 0x7FF0000000000000>, ptr addrspace(1) %p, align 8
  switch i64 %n, label %done [i64 4294967297, label %more]
more:
  store i64 4294967296, ptr addrspace(1) %q, align 8
  br label %done
done:
  ret void
}
