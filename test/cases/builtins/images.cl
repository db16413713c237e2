// Sampling, the sign of texels, and sizes as lanes of one query.
// RUN: %clang_cc1 -triple spir64 -O1 -cl-std=CL2.0 -finclude-default-header -fdeclare-opencl-builtins -emit-llvm-bc %s -o %t.bc
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: llvm-spirv -r --spirv-target-env=CL2.0 %t.spv -o - | llvm-dis | FileCheck %s --check-prefix=BACK

kernel void images(read_only image2d_array_t in, write_only image2d_t out, sampler_t how, global long *n) {
  // CHECK: [[PAIR:%[A-Za-z0-9_]+]] = OpSampledImage
  // CHECK: OpImageSampleExplicitLod %v4uint [[PAIR]] {{.*}} Lod|ZeroExtend %float_0
  // BACK-NOT: __spirv
  // BACK: @_Z12read_imageui20ocl_image2d_array_ro11ocl_samplerDv4_f(
  uint4 texel = read_imageui(in, how, (float4)(0.5f));
  // CHECK: OpImageWrite {{.*}} SignExtend
  // BACK: @_Z12write_imagei14ocl_image2d_woDv2_iDv4_i(
  write_imagei(out, (int2)(1, 2), as_int4(texel));
  // CHECK: [[SIZES:%[a-z0-9_]+]] = OpImageQuerySizeLod %v3uint
  // CHECK: OpCompositeExtract %uint [[SIZES]] 1
  // BACK: @_Z13get_image_dim20ocl_image2d_array_ro(
  n[0] = get_image_height(in);
  // CHECK: [[SIZES:%[a-z0-9_]+]] = OpImageQuerySizeLod %v3ulong
  // CHECK: OpCompositeExtract %ulong [[SIZES]] 2
  // BACK: @_Z20get_image_array_size20ocl_image2d_array_ro(
  n[1] = get_image_array_size(in);
  // CHECK: [[ORDER:%[a-z0-9_]+]] = OpImageQueryOrder
  // CHECK: OpIAdd %uint [[ORDER]] %uint_4272
  n[2] = get_image_channel_order(in);
}
