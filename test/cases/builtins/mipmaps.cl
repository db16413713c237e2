// Only a write at a level needs ImageMipmap. A driver with cl_khr_mipmap_image but without
// cl_khr_mipmap_image_writes may refuse the capability.
// DEFINE: %{compile} = %clang_cc1 -triple spir64 -cl-std=CL2.0 -O2 -finclude-default-header -fdeclare-opencl-builtins -emit-llvm-bc %s -o %t.bc

// RUN: %{compile} && llvm-spirv %t.bc -o %t.spv && spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=READ --implicit-check-not=ImageMipmap
// READ: OpImageSampleExplicitLod {{.*}} Lod %level
// READ: OpImageSampleExplicitLod {{.*}} Grad
// READ: OpImageRead {{.*}} Sample

// spirv-val does not know that OpenCL allows a level on a write.
// RUN: %{compile} -DWRITE && llvm-spirv %t.bc -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=WRITE
// WRITE: OpCapability ImageMipmap

#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable

kernel void fetch(global float4 *out, image2d_t from, image2d_msaa_t samples, sampler_t how, float level) {
  out[0] = read_imagef(from, how, (float2)(0.5f), level);
  out[1] = read_imagef(from, how, (float2)(0.5f), (float2)(level), (float2)(level));
  out[2] = read_imagef(samples, (int2)(0), 1);
}

#ifdef WRITE
kernel void put(write_only image2d_t to, int level) { write_imagef(to, (int2)(0), level, (float4)(1)); }
#endif
