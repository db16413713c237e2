target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define spir_kernel void @images(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat, target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %line, target("spirv.Sampler") %given, ptr addrspace(1) align 16 captures(none) %out) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !8 !spirv.ParameterDecorations !10 {
entry:
  %TempSampledImage = call spir_func target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat, target("spirv.Sampler") %given) #0
  %call.i = call spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_fif(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) %TempSampledImage, <2 x float> <float 5.000000e-01, float 2.500000e-01>, i32 2, float 0.000000e+00) #0
  %0 = call spir_func <2 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint2PU3AS133__spirv_Image__void_1_0_0_0_0_0_0i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat, i32 0) #0
  %call1.i = extractelement <2 x i32> %0, i32 0
  call spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_0_0_0_0_0_0_1iDv4_f(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %line, i32 %call1.i, <4 x float> %call.i) #0
  %1 = call target("spirv.Sampler") @__translate_sampler_initializer(i32 20)
  %TempSampledImage1 = call spir_func target("spirv.SampledImage", void, 1, 0, 1, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_1_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers, target("spirv.Sampler") %1) #0
  %call3.i = call spir_func <4 x i32> @_Z37__spirv_ImageSampleExplicitLod_Ruint4PU3AS140__spirv_SampledImage__void_1_0_1_0_0_0_0Dv4_iif(target("spirv.SampledImage", void, 1, 0, 1, 0, 0, 0, 0) %TempSampledImage1, <4 x i32> <i32 1, i32 2, i32 3, i32 0>, i32 8194, float 0.000000e+00) #0
  store <4 x i32> %call3.i, ptr addrspace(1) %out, align 16
  %2 = call spir_func <3 x i64> @_Z32__spirv_ImageQuerySizeLod_Rlong3PU3AS133__spirv_Image__void_1_0_1_0_0_0_0i(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers, i32 0) #0
  %call4.i = extractelement <3 x i64> %2, i32 2
  %3 = call spir_func i32 @_Z23__spirv_ImageQueryOrderPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat) #0
  %call5.i = add i32 %3, 4272
  %4 = trunc i64 %call4.i to i32
  %conv6.i = add i32 %call5.i, %4
  %5 = bitcast ptr addrspace(1) %out to ptr addrspace(1)
  %arrayidx7.i = getelementptr inbounds i8, ptr addrspace(1) %5, i64 16
  %6 = bitcast ptr addrspace(1) %arrayidx7.i to ptr addrspace(1)
  store i32 %conv6.i, ptr addrspace(1) %6, align 16
  ret void
}

; Function Attrs: nounwind
declare spir_func target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler")) #0

; Function Attrs: nounwind
declare spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_fif(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0), <2 x float>, i32, float) #0

; Function Attrs: nounwind
declare spir_func <2 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint2PU3AS133__spirv_Image__void_1_0_0_0_0_0_0i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), i32) #0

; Function Attrs: nounwind
declare spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_0_0_0_0_0_0_1iDv4_f(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1), i32, <4 x float>) #0

declare target("spirv.Sampler") @__translate_sampler_initializer(i32)

; Function Attrs: nounwind
declare spir_func target("spirv.SampledImage", void, 1, 0, 1, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_1_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0), target("spirv.Sampler")) #0

; Function Attrs: nounwind
declare spir_func <4 x i32> @_Z37__spirv_ImageSampleExplicitLod_Ruint4PU3AS140__spirv_SampledImage__void_1_0_1_0_0_0_0Dv4_iif(target("spirv.SampledImage", void, 1, 0, 1, 0, 0, 0, 0), <4 x i32>, i32, float) #0

; Function Attrs: nounwind
declare spir_func <3 x i64> @_Z32__spirv_ImageQuerySizeLod_Rlong3PU3AS133__spirv_Image__void_1_0_1_0_0_0_0i(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0), i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z23__spirv_ImageQueryOrderPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) #0

; Function Attrs: alwaysinline nounwind
define spir_func void @__clang_ocl_kern_imp_images(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat, target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %line, target("spirv.Sampler") %given, ptr addrspace(1) align 16 captures(none) %out) #1 !spirv.ParameterDecorations !10 {
entry:
  %TempSampledImage = call spir_func target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_0_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat, target("spirv.Sampler") %given) #0
  %call = call spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS140__spirv_SampledImage__void_1_0_0_0_0_0_0Dv2_fif(target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) %TempSampledImage, <2 x float> <float 5.000000e-01, float 2.500000e-01>, i32 2, float 0.000000e+00) #0
  %0 = call spir_func <2 x i32> @_Z31__spirv_ImageQuerySizeLod_Rint2PU3AS133__spirv_Image__void_1_0_0_0_0_0_0i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat, i32 0) #0
  %call1 = extractelement <2 x i32> %0, i32 0
  call spir_func void @_Z18__spirv_ImageWritePU3AS133__spirv_Image__void_0_0_0_0_0_0_1iDv4_f(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %line, i32 %call1, <4 x float> %call) #0
  %1 = call target("spirv.Sampler") @__translate_sampler_initializer(i32 20)
  %TempSampledImage1 = call spir_func target("spirv.SampledImage", void, 1, 0, 1, 0, 0, 0, 0) @_Z20__spirv_SampledImagePU3AS133__spirv_Image__void_1_0_1_0_0_0_0PU3AS215__spirv_Sampler(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers, target("spirv.Sampler") %1) #0
  %call3 = call spir_func <4 x i32> @_Z37__spirv_ImageSampleExplicitLod_Ruint4PU3AS140__spirv_SampledImage__void_1_0_1_0_0_0_0Dv4_iif(target("spirv.SampledImage", void, 1, 0, 1, 0, 0, 0, 0) %TempSampledImage1, <4 x i32> <i32 1, i32 2, i32 3, i32 0>, i32 8194, float 0.000000e+00) #0
  store <4 x i32> %call3, ptr addrspace(1) %out, align 16
  %2 = call spir_func <3 x i64> @_Z32__spirv_ImageQuerySizeLod_Rlong3PU3AS133__spirv_Image__void_1_0_1_0_0_0_0i(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers, i32 0) #0
  %call4 = extractelement <3 x i64> %2, i32 2
  %3 = call spir_func i32 @_Z23__spirv_ImageQueryOrderPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat) #0
  %call5 = add i32 %3, 4272
  %4 = trunc i64 %call4 to i32
  %conv6 = add i32 %call5, %4
  %5 = bitcast ptr addrspace(1) %out to ptr addrspace(1)
  %arrayidx7 = getelementptr inbounds i8, ptr addrspace(1) %5, i64 16
  %6 = bitcast ptr addrspace(1) %arrayidx7 to ptr addrspace(1)
  store i32 %conv6, ptr addrspace(1) %6, align 16
  ret void
}

attributes #0 = { nounwind }
attributes #1 = { alwaysinline nounwind }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.ocl.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!4}
!spirv.Generator = !{!5}

!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 200000}
!2 = !{i32 2, i32 0}
!3 = !{}
!4 = !{!"cl_images"}
!5 = !{i16 6, i16 14}
!6 = !{i32 1, i32 1, i32 1, i32 0, i32 1}
!7 = !{!"read_only", !"read_only", !"write_only", !"none", !"none"}
!8 = !{!"image2d_t", !"image2d_array_t", !"image1d_t", !"sampler_t", !"int4*"}
!9 = !{!"", !"", !"", !"", !""}
!10 = !{!3, !3, !3, !3, !11}
!11 = !{!12, !13}
!12 = !{i32 38, i32 5}
!13 = !{i32 44, i32 16}
