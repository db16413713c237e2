// The signs of both sides pick the opcode, and only conversions with floats have a rounding mode.
// RUN: %clang_cc1 -triple spir64 -O1 -cl-std=CL2.0 -finclude-default-header -fdeclare-opencl-builtins -emit-llvm-bc %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: llvm-spirv -r --spirv-target-env=CL1.2 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=BACK

// CHECK-NOT: FPRoundingMode
// CHECK: OpDecorate [[ROUNDED:%.*]] SaturatedConversion
// CHECK-NEXT: OpDecorate [[ROUNDED]] FPRoundingMode RTN
kernel void convert(global char *c, global uchar *u, global int *i, global uint *j, global float *f) {
  // CHECK: OpSConvert %uchar
  // BACK: trunc i32 {{.*}} to i8
  c[0] = convert_char_rte(i[0]);
  // CHECK: OpSatConvertSToU %uchar
  // BACK: @_Z17convert_uchar_sati(
  u[0] = convert_uchar_sat(i[1]);
  // CHECK: OpSatConvertUToS %uint
  // BACK: @_Z15convert_int_satj(
  i[2] = convert_int_sat(j[0]);
  // CHECK: OpUConvert %uint
  // BACK: zext i8 {{.*}} to i32
  i[3] = convert_int(u[1]);
  // CHECK: [[ROUNDED]] = OpConvertFToU %uint
  // BACK: @_Z20convert_uint_sat_rtnf(
  j[1] = convert_uint_sat_rtn(f[0]);
  // CHECK: OpConvertUToF %float
  // BACK: uitofp i32
  f[1] = convert_float(j[2]);
}
