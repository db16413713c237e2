; Selects of handles, sampled images from other blocks, and branches with one target twice.
; RUN: llvm-spirv --spirv-version=1.6 %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o - | opt -S -O2 | FileCheck %s
; RUN: llvm-spirv --spirv-max-version=1.0 %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: llvm-spirv -r %t.spv -o %t.bc
target triple = "spir64"

%queue = type target("spirv.Queue")
%events = type { i32, [2 x target("spirv.DeviceEvent")] }
%image = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)
%sampler = type target("spirv.Sampler")
%sampled = type target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0)

declare spir_func %sampled @_Z20__spirv_SampledImage14ocl_image2d_ro11ocl_sampler(%image, %sampler)
declare spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_fif(%sampled, <2 x float>, i32, float)
declare spir_func void @_Z12retain_event12ocl_clkevent(ptr)

; CHECK-LABEL: define {{.*}}@queue(
; CHECK: select i1 %c, {{.*}} %a, {{.*}} %b
define spir_func %queue @queue(i1 %c, %queue %a, %queue %b) {
  %r = select i1 %c, %queue %a, %queue %b
  ret %queue %r
}

; CHECK-LABEL: define {{.*}}@aggregate(
; CHECK: select i1 %c, {{.*}} %a, {{.*}} %b
define spir_func %events @aggregate(i1 %c, %events %a, %events %b) {
  %r = select i1 %c, %events %a, %events %b
  ret %events %r
}

; CHECK-LABEL: define {{.*}}@without_target_types(
; CHECK: select i1 %c, {{.*}} %a, {{.*}} %b
define spir_func void @without_target_types(i1 %c, ptr %a, ptr %b) {
  %r = select i1 %c, ptr %a, ptr %b
  call spir_func void @_Z12retain_event12ocl_clkevent(ptr %r)
  ret void
}

; CHECK-LABEL: define {{.*}}@sample(
; CHECK-DAG: select i1 %c, {{.*}} %a, {{.*}} %b
; CHECK-DAG: select i1 %c, {{.*}} %s, {{.*}} %t
define spir_func <4 x float> @sample(i1 %c, %image %a, %image %b, %sampler %s, %sampler %t) {
  %slot = alloca %sampled
  %first = call spir_func %sampled @_Z20__spirv_SampledImage14ocl_image2d_ro11ocl_sampler(%image %a, %sampler %s)
  %second = call spir_func %sampled @_Z20__spirv_SampledImage14ocl_image2d_ro11ocl_sampler(%image %b, %sampler %t)
  store %sampled %first, ptr %slot
  br label %later
later:
  %loaded = load %sampled, ptr %slot
  %either = select i1 %c, %sampled %loaded, %sampled %second
  %texel = call spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_fif(%sampled %either, <2 x float> zeroinitializer, i32 2, float 0.0)
  ret <4 x float> %texel
}

; CHECK-LABEL: define {{.*}}@either_way(
; CHECK: ret i32 %x
define spir_func i32 @either_way(i1 %c, i32 %x) {
start:
  br i1 %c, label %done, label %done
done:
  %r = phi i32 [ %x, %start ], [ %x, %start ]
  ret i32 %r
}
