// OpenCL C 1.2 has no functions for generic pointers, and 2.0 has some for no others.
// RUN: %clang_cc1 -triple spir64 -O1 -cl-std=CL2.0 -finclude-default-header -fdeclare-opencl-builtins -emit-llvm-bc %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: llvm-spirv -r -S --spirv-target-env=CL1.2 %t.spv -o %t.ll
// RUN: FileCheck %s --implicit-check-not=PU3AS4 --implicit-check-not=_Z3ctz < %t.ll
// RUN: llvm-spirv --round-trip --spirv-target-env=CL1.2 %t.bc
// RUN: llvm-spirv --round-trip --spirv-target-env=CL2.0 %t.bc
// RUN: sed -n -E 's,^// (LAUNCH|ARG),; \1,p' %s > %t.launch
// RUN: cat %t.launch %t.ll > %t.raised.ll
// RUN: cp %t.launch %t.optimised.ll && opt -O2 -S %t.ll >> %t.optimised.ll
// RUN: %if opencl %{ execute case %t.raised.ll && execute case %t.optimised.ll %}

// LAUNCH: k global=1
// ARG: float[12] 2.75 24 0 4 5 6 -> 0.75 0.75 2 4 5 6 4 5 6 1 2 3
// ARG: int[3] 0 40 0 -> 5 3 32
// ARG: ushort[12] 0 0 0 0 0x3c00 0x4000 0x4200 7 0 0 0 7 -> 0 0 0 0 0x3c00 0x4000 0x4200 7 0x4400 0x4500 0x4600 7
kernel void k(global float *floats, global int *ints, global half *halves) {
  // CHECK: @_Z5fractfPf(
  floats[0] = fract(floats[0], floats + 2);
  // CHECK: @_Z5frexpfPi(
  floats[1] = frexp(floats[1], ints);
  // CHECK: load <3 x float>, ptr addrspace(4) {{.*}}, align 4
  float3 vector = vload3(1, floats);
  // CHECK: store <3 x float> {{.*}}, ptr addrspace(4) {{.*}}, align 4
  vstore3(vector, 2, floats);
  // CHECK: @_Z12vloada_half3mPKDh(i64 0,
  vstore3(vloada_half3(1, halves), 3, floats);
  // CHECK: @_Z17vstorea_half3_rtzDv3_fmPDh(
  vstorea_half3_rtz(vector, 2, halves);
  // CHECK: @llvm.cttz.i32({{.*}}, i1 false)
  ints[1] = ctz(ints[1]);
  ints[2] = ctz(ints[2]);
}
