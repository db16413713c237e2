target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define spir_kernel void @images(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat, target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %line, target("spirv.Sampler") %given, ptr addrspace(1) align 16 captures(none) %out) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !8 !spirv.ParameterDecorations !10 {
entry:
  %call.i = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat, target("spirv.Sampler") %given, <2 x float> <float 5.000000e-01, float 2.500000e-01>) #0
  %0 = call spir_func <2 x i32> @_Z13get_image_dim14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat) #0
  %call1.i = extractelement <2 x i32> %0, i32 0
  call spir_func void @_Z12write_imagef14ocl_image1d_woiDv4_f(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %line, i32 %call1.i, <4 x float> %call.i) #0
  %1 = call target("spirv.Sampler") @__translate_sampler_initializer(i32 20)
  %call3.i = call spir_func <4 x i32> @_Z12read_imageui20ocl_image2d_array_ro11ocl_samplerDv4_i(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers, target("spirv.Sampler") %1, <4 x i32> <i32 1, i32 2, i32 3, i32 0>) #0
  store <4 x i32> %call3.i, ptr addrspace(1) %out, align 16
  %2 = call spir_func <2 x i32> @_Z13get_image_dim20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers) #0
  %3 = zext <2 x i32> %2 to <2 x i64>
  %4 = shufflevector <2 x i64> %3, <2 x i64> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %5 = call spir_func i64 @_Z20get_image_array_size20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers) #0
  %6 = insertelement <3 x i64> %4, i64 %5, i32 2
  %call4.i = extractelement <3 x i64> %6, i32 2
  %7 = call spir_func i32 @_Z23get_image_channel_order14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat) #0
  %8 = sub i32 %7, 4272
  %call5.i = add i32 %8, 4272
  %9 = trunc i64 %call4.i to i32
  %conv6.i = add i32 %call5.i, %9
  %10 = bitcast ptr addrspace(1) %out to ptr addrspace(1)
  %arrayidx7.i = getelementptr inbounds i8, ptr addrspace(1) %10, i64 16
  %11 = bitcast ptr addrspace(1) %arrayidx7.i to ptr addrspace(1)
  store i32 %conv6.i, ptr addrspace(1) %11, align 16
  ret void
}

declare target("spirv.Sampler") @__translate_sampler_initializer(i32)

; Function Attrs: alwaysinline nounwind
define spir_func void @__clang_ocl_kern_imp_images(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat, target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %line, target("spirv.Sampler") %given, ptr addrspace(1) align 16 captures(none) %out) #1 {
entry:
  %call = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat, target("spirv.Sampler") %given, <2 x float> <float 5.000000e-01, float 2.500000e-01>) #0
  %0 = call spir_func <2 x i32> @_Z13get_image_dim14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat) #0
  %call1 = extractelement <2 x i32> %0, i32 0
  call spir_func void @_Z12write_imagef14ocl_image1d_woiDv4_f(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %line, i32 %call1, <4 x float> %call) #0
  %1 = call target("spirv.Sampler") @__translate_sampler_initializer(i32 20)
  %call3 = call spir_func <4 x i32> @_Z12read_imageui20ocl_image2d_array_ro11ocl_samplerDv4_i(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers, target("spirv.Sampler") %1, <4 x i32> <i32 1, i32 2, i32 3, i32 0>) #0
  store <4 x i32> %call3, ptr addrspace(1) %out, align 16
  %2 = call spir_func <2 x i32> @_Z13get_image_dim20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers) #0
  %3 = zext <2 x i32> %2 to <2 x i64>
  %4 = shufflevector <2 x i64> %3, <2 x i64> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %5 = call spir_func i64 @_Z20get_image_array_size20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %layers) #0
  %6 = insertelement <3 x i64> %4, i64 %5, i32 2
  %call4 = extractelement <3 x i64> %6, i32 2
  %7 = call spir_func i32 @_Z23get_image_channel_order14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %flat) #0
  %8 = sub i32 %7, 4272
  %call5 = add i32 %8, 4272
  %9 = trunc i64 %call4 to i32
  %conv6 = add i32 %call5, %9
  %10 = bitcast ptr addrspace(1) %out to ptr addrspace(1)
  %arrayidx7 = getelementptr inbounds i8, ptr addrspace(1) %10, i64 16
  %11 = bitcast ptr addrspace(1) %arrayidx7 to ptr addrspace(1)
  store i32 %conv6, ptr addrspace(1) %11, align 16
  ret void
}

; Function Attrs: nounwind
declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>) #0

; Function Attrs: nounwind
declare spir_func <2 x i32> @_Z13get_image_dim14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) #0

; Function Attrs: nounwind
declare spir_func void @_Z12write_imagef14ocl_image1d_woiDv4_f(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1), i32, <4 x float>) #0

; Function Attrs: nounwind
declare spir_func <4 x i32> @_Z12read_imageui20ocl_image2d_array_ro11ocl_samplerDv4_i(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0), target("spirv.Sampler"), <4 x i32>) #0

; Function Attrs: nounwind
declare spir_func <2 x i32> @_Z13get_image_dim20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0)) #0

; Function Attrs: nounwind
declare spir_func i64 @_Z20get_image_array_size20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0)) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z23get_image_channel_order14ocl_image2d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)) #0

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
