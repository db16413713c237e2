target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

@.str = internal unnamed_addr addrspace(2) constant [4 x i8] c"%d\0A\00", align 1, !spirv.Decorations !0

; Function Attrs: nounwind
define spir_kernel void @built_ins(ptr addrspace(1) noalias align 16 captures(none) %f, ptr addrspace(1) align 4 %u, ptr addrspace(1) align 4 captures(none) %i, ptr addrspace(1) align 2 %h, ptr addrspace(3) align 4 %staged) #0 !kernel_arg_addr_space !9 !kernel_arg_access_qual !10 !kernel_arg_type !11 !kernel_arg_type_qual !12 !kernel_arg_base_type !11 !spirv.ParameterDecorations !13 !reqd_work_group_size !23 !vec_type_hint !24 {
entry:
  %copied.i = alloca target("spirv.Event"), align 8, !spirv.Decorations !25
  %0 = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0) #5
  %1 = insertelement <3 x i64> poison, i64 %0, i32 0
  %2 = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 1) #5
  %3 = insertelement <3 x i64> %1, i64 %2, i32 1
  %4 = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 2) #5
  %5 = insertelement <3 x i64> %3, i64 %4, i32 2
  %6 = extractelement <3 x i64> %5, i32 0
  %call.i = select i1 true, i64 %6, i64 0
  %7 = call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 0) #5
  %8 = insertelement <3 x i64> poison, i64 %7, i32 0
  %9 = call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 1) #5
  %10 = insertelement <3 x i64> %8, i64 %9, i32 1
  %11 = call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 2) #5
  %12 = insertelement <3 x i64> %10, i64 %11, i32 2
  %13 = extractelement <3 x i64> %12, i32 1
  %call1.i = select i1 true, i64 %13, i64 1
  %add.i = add i64 %call1.i, %call.i
  %14 = load <4 x float>, ptr addrspace(1) %f, align 16
  %15 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx2.i = getelementptr inbounds i8, ptr addrspace(1) %15, i64 16
  %16 = bitcast ptr addrspace(1) %arrayidx2.i to ptr addrspace(1)
  %17 = load <4 x float>, ptr addrspace(1) %16, align 16
  %call3.i = call spir_func <4 x float> @_Z16__spirv_ocl_sqrtDv4_f(<4 x float> %17) #1
  %18 = addrspacecast ptr addrspace(1) %h to ptr addrspace(4)
  %call4.i = call spir_func <4 x float> @_Z31__spirv_ocl_vload_halfn_Rfloat4mPU3AS4KDhi(i64 %add.i, ptr addrspace(4) %18, i32 4) #0
  %call5.i = call spir_func <4 x float> @_Z15__spirv_ocl_madDv4_fS_S_(<4 x float> %14, <4 x float> %call3.i, <4 x float> %call4.i) #1
  %call6.i = call spir_func <4 x float> @_Z18__spirv_ocl_fclampDv4_fS_S_(<4 x float> %call5.i, <4 x float> zeroinitializer, <4 x float> splat (float 1.000000e+00)) #0
  %arrayidx7.i = getelementptr inbounds <4 x float>, ptr addrspace(1) %f, i64 %add.i
  store <4 x float> %call6.i, ptr addrspace(1) %arrayidx7.i, align 16
  %19 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx8.i = getelementptr inbounds i8, ptr addrspace(1) %19, i64 4
  %20 = bitcast ptr addrspace(1) %arrayidx8.i to ptr addrspace(1)
  %21 = load i32, ptr addrspace(1) %20, align 4
  %22 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx9.i = getelementptr inbounds i8, ptr addrspace(1) %22, i64 8
  %23 = bitcast ptr addrspace(1) %arrayidx9.i to ptr addrspace(1)
  %24 = load i32, ptr addrspace(1) %23, align 4
  %call10.i = call spir_func i32 @_Z17__spirv_ocl_u_maxjj(i32 %21, i32 %24) #0
  %25 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx11.i = getelementptr inbounds i8, ptr addrspace(1) %25, i64 12
  %26 = bitcast ptr addrspace(1) %arrayidx11.i to ptr addrspace(1)
  %27 = load i32, ptr addrspace(1) %26, align 4
  %28 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx12.i = getelementptr inbounds i8, ptr addrspace(1) %28, i64 16
  %29 = bitcast ptr addrspace(1) %arrayidx12.i to ptr addrspace(1)
  %30 = load i32, ptr addrspace(1) %29, align 4
  %call13.i = call spir_func i32 @_Z20__spirv_ocl_u_mul_hijj(i32 %27, i32 %30) #0
  %add14.i = add i32 %call13.i, %call10.i
  %31 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx15.i = getelementptr inbounds i8, ptr addrspace(1) %31, i64 32
  %32 = bitcast ptr addrspace(1) %arrayidx15.i to ptr addrspace(1)
  %33 = load <4 x float>, ptr addrspace(1) %32, align 16
  %34 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx16.i = getelementptr inbounds i8, ptr addrspace(1) %34, i64 48
  %35 = bitcast ptr addrspace(1) %arrayidx16.i to ptr addrspace(1)
  %36 = load <4 x float>, ptr addrspace(1) %35, align 16
  %call17.i = call spir_func float @_Z11__spirv_DotDv4_fS_(<4 x float> %33, <4 x float> %36) #0
  %call18.i = call spir_func i8 @_Z34__spirv_ConvertFToU_Ruchar_sat_rtpf(float %call17.i) #0, !spirv.Decorations !27
  %conv.i = zext i8 %call18.i to i32
  %add19.i = add i32 %add14.i, %conv.i
  store i32 %add19.i, ptr addrspace(1) %u, align 4
  %37 = bitcast ptr addrspace(1) %i to ptr addrspace(1)
  %arrayidx21.i = getelementptr inbounds i8, ptr addrspace(1) %37, i64 4
  %38 = bitcast ptr addrspace(1) %arrayidx21.i to ptr addrspace(1)
  %39 = load i32, ptr addrspace(1) %38, align 4
  %40 = bitcast ptr addrspace(1) %i to ptr addrspace(1)
  %arrayidx22.i = getelementptr inbounds i8, ptr addrspace(1) %40, i64 8
  %41 = bitcast ptr addrspace(1) %arrayidx22.i to ptr addrspace(1)
  %42 = load i32, ptr addrspace(1) %41, align 4
  %call23.i = call spir_func i32 @_Z17__spirv_ocl_s_maxii(i32 %39, i32 %42) #0
  %43 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx24.i = getelementptr inbounds i8, ptr addrspace(1) %43, i64 64
  %44 = bitcast ptr addrspace(1) %arrayidx24.i to ptr addrspace(1)
  %45 = load <4 x float>, ptr addrspace(1) %44, align 16
  %46 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx25.i = getelementptr inbounds i8, ptr addrspace(1) %46, i64 80
  %47 = bitcast ptr addrspace(1) %arrayidx25.i to ptr addrspace(1)
  %48 = load <4 x float>, ptr addrspace(1) %47, align 16
  %49 = fcmp olt <4 x float> %45, %48
  %call26.i = select <4 x i1> %49, <4 x i32> splat (i32 -1), <4 x i32> zeroinitializer
  %50 = icmp slt <4 x i32> %call26.i, zeroinitializer
  %51 = sext <4 x i1> %50 to <4 x i8>
  %52 = call spir_func i1 @_Z11__spirv_AnyDv4_c(<4 x i8> %51) #0
  %call27.i = select i1 %52, i32 1, i32 0
  %add28.i = add nsw i32 %call27.i, %call23.i, !spirv.Decorations !30
  %53 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx29.i = getelementptr inbounds i8, ptr addrspace(1) %53, i64 96
  %54 = bitcast ptr addrspace(1) %arrayidx29.i to ptr addrspace(1)
  %55 = load float, ptr addrspace(1) %54, align 16
  %56 = call spir_func i1 @_Z13__spirv_IsNanf(float %55) #0
  %call30.i = select i1 %56, i32 1, i32 0
  %add31.i = add nsw i32 %add28.i, %call30.i, !spirv.Decorations !30
  store i32 %add31.i, ptr addrspace(1) %i, align 4
  %57 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx33.i = getelementptr inbounds i8, ptr addrspace(1) %57, i64 24
  %58 = bitcast ptr addrspace(1) %arrayidx33.i to ptr addrspace(1)
  %59 = load i32, ptr addrspace(1) %58, align 4
  %call34.i = call spir_func i32 @_Z17__spirv_GroupUMiniij(i32 2, i32 1, i32 %59) #2
  %60 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx35.i = getelementptr inbounds i8, ptr addrspace(1) %60, i64 28
  %61 = bitcast ptr addrspace(1) %arrayidx35.i to ptr addrspace(1)
  %62 = load i32, ptr addrspace(1) %61, align 4
  %call36.i = call spir_func i32 @_Z22__spirv_GroupBroadcastiim(i32 2, i32 %62, i64 1) #2
  %add37.i = add i32 %call36.i, %call34.i
  %63 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx38.i = getelementptr inbounds i8, ptr addrspace(1) %63, i64 20
  %64 = bitcast ptr addrspace(1) %arrayidx38.i to ptr addrspace(1)
  store i32 %add37.i, ptr addrspace(1) %64, align 4
  call void @llvm.lifetime.start.p0(ptr %copied.i)
  %call39.i = call spir_func target("spirv.Event") @_Z22__spirv_GroupAsyncCopyiPU3AS3iPU3AS1KimmP13__spirv_Event(i32 2, ptr addrspace(3) %staged, ptr addrspace(1) %u, i64 16, i64 1, target("spirv.Event") zeroinitializer) #2
  store target("spirv.Event") %call39.i, ptr %copied.i, align 8
  %copied.ascast.i = addrspacecast ptr %copied.i to ptr addrspace(4)
  call spir_func void @_Z23__spirv_GroupWaitEventsiiPU3AS4P13__spirv_Event(i32 2, i32 1, ptr addrspace(4) %copied.ascast.i) #2
  %65 = bitcast ptr addrspace(1) %i to ptr addrspace(1)
  %arrayidx40.i = getelementptr inbounds i8, ptr addrspace(1) %65, i64 12
  %66 = bitcast ptr addrspace(1) %arrayidx40.i to ptr addrspace(1)
  %67 = load i32, ptr addrspace(1) %66, align 4
  %68 = bitcast ptr addrspace(2) @.str to ptr addrspace(2)
  %call41.i = call spir_func i32 @_Z18__spirv_ocl_printfPU3AS2ci(ptr addrspace(2) %68, i32 %67) #0
  call void @llvm.lifetime.end.p0(ptr %copied.i)
  ret void
}

; Function Attrs: nounwind memory(none)
declare spir_func <4 x float> @_Z16__spirv_ocl_sqrtDv4_f(<4 x float>) #1

; Function Attrs: nounwind
declare spir_func <4 x float> @_Z31__spirv_ocl_vload_halfn_Rfloat4mPU3AS4KDhi(i64, ptr addrspace(4), i32) #0

; Function Attrs: nounwind memory(none)
declare spir_func <4 x float> @_Z15__spirv_ocl_madDv4_fS_S_(<4 x float>, <4 x float>, <4 x float>) #1

; Function Attrs: nounwind
declare spir_func <4 x float> @_Z18__spirv_ocl_fclampDv4_fS_S_(<4 x float>, <4 x float>, <4 x float>) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z17__spirv_ocl_u_maxjj(i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z20__spirv_ocl_u_mul_hijj(i32, i32) #0

; Function Attrs: nounwind
declare spir_func float @_Z11__spirv_DotDv4_fS_(<4 x float>, <4 x float>) #0

; Function Attrs: nounwind
declare spir_func i8 @_Z34__spirv_ConvertFToU_Ruchar_sat_rtpf(float) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z17__spirv_ocl_s_maxii(i32, i32) #0

; Function Attrs: nounwind
declare spir_func i1 @_Z11__spirv_AnyDv4_c(<4 x i8>) #0

; Function Attrs: nounwind
declare spir_func i1 @_Z13__spirv_IsNanf(float) #0

; Function Attrs: convergent nounwind
declare spir_func i32 @_Z17__spirv_GroupUMiniij(i32, i32, i32) #2

; Function Attrs: convergent nounwind
declare spir_func i32 @_Z22__spirv_GroupBroadcastiim(i32, i32, i64) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #3

; Function Attrs: convergent nounwind
declare spir_func target("spirv.Event") @_Z22__spirv_GroupAsyncCopyiPU3AS3iPU3AS1KimmP13__spirv_Event(i32, ptr addrspace(3), ptr addrspace(1), i64, i64, target("spirv.Event")) #2

; Function Attrs: convergent nounwind
declare spir_func void @_Z23__spirv_GroupWaitEventsiiPU3AS4P13__spirv_Event(i32, i32, ptr addrspace(4)) #2

; Function Attrs: nounwind
declare spir_func i32 @_Z18__spirv_ocl_printfPU3AS2ci(ptr addrspace(2), i32) #0

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #3

; Function Attrs: alwaysinline convergent nounwind
define spir_func void @__clang_ocl_kern_imp_built_ins(ptr addrspace(1) noalias align 16 captures(none) %f, ptr addrspace(1) align 4 %u, ptr addrspace(1) align 4 captures(none) %i, ptr addrspace(1) align 2 %h, ptr addrspace(3) align 4 %staged) #4 !spirv.ParameterDecorations !13 {
entry:
  %copied = alloca target("spirv.Event"), align 8, !spirv.Decorations !25
  %0 = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 0) #5
  %1 = insertelement <3 x i64> poison, i64 %0, i32 0
  %2 = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 1) #5
  %3 = insertelement <3 x i64> %1, i64 %2, i32 1
  %4 = call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 2) #5
  %5 = insertelement <3 x i64> %3, i64 %4, i32 2
  %6 = extractelement <3 x i64> %5, i32 0
  %call = select i1 true, i64 %6, i64 0
  %7 = call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 0) #5
  %8 = insertelement <3 x i64> poison, i64 %7, i32 0
  %9 = call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 1) #5
  %10 = insertelement <3 x i64> %8, i64 %9, i32 1
  %11 = call spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 2) #5
  %12 = insertelement <3 x i64> %10, i64 %11, i32 2
  %13 = extractelement <3 x i64> %12, i32 1
  %call1 = select i1 true, i64 %13, i64 1
  %add = add i64 %call1, %call
  %14 = load <4 x float>, ptr addrspace(1) %f, align 16
  %15 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx2 = getelementptr inbounds i8, ptr addrspace(1) %15, i64 16
  %16 = bitcast ptr addrspace(1) %arrayidx2 to ptr addrspace(1)
  %17 = load <4 x float>, ptr addrspace(1) %16, align 16
  %call3 = call spir_func <4 x float> @_Z16__spirv_ocl_sqrtDv4_f(<4 x float> %17) #1
  %18 = addrspacecast ptr addrspace(1) %h to ptr addrspace(4)
  %call4 = call spir_func <4 x float> @_Z31__spirv_ocl_vload_halfn_Rfloat4mPU3AS4KDhi(i64 %add, ptr addrspace(4) %18, i32 4) #0
  %call5 = call spir_func <4 x float> @_Z15__spirv_ocl_madDv4_fS_S_(<4 x float> %14, <4 x float> %call3, <4 x float> %call4) #1
  %call6 = call spir_func <4 x float> @_Z18__spirv_ocl_fclampDv4_fS_S_(<4 x float> %call5, <4 x float> zeroinitializer, <4 x float> splat (float 1.000000e+00)) #0
  %arrayidx7 = getelementptr inbounds <4 x float>, ptr addrspace(1) %f, i64 %add
  store <4 x float> %call6, ptr addrspace(1) %arrayidx7, align 16
  %arrayidx8 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 4
  %19 = bitcast ptr addrspace(1) %arrayidx8 to ptr addrspace(1)
  %20 = load i32, ptr addrspace(1) %19, align 4
  %arrayidx9 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 8
  %21 = bitcast ptr addrspace(1) %arrayidx9 to ptr addrspace(1)
  %22 = load i32, ptr addrspace(1) %21, align 4
  %call10 = call spir_func i32 @_Z17__spirv_ocl_u_maxjj(i32 %20, i32 %22) #0
  %arrayidx11 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 12
  %23 = bitcast ptr addrspace(1) %arrayidx11 to ptr addrspace(1)
  %24 = load i32, ptr addrspace(1) %23, align 4
  %arrayidx12 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 16
  %25 = bitcast ptr addrspace(1) %arrayidx12 to ptr addrspace(1)
  %26 = load i32, ptr addrspace(1) %25, align 4
  %call13 = call spir_func i32 @_Z20__spirv_ocl_u_mul_hijj(i32 %24, i32 %26) #0
  %add14 = add i32 %call13, %call10
  %27 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx15 = getelementptr inbounds i8, ptr addrspace(1) %27, i64 32
  %28 = bitcast ptr addrspace(1) %arrayidx15 to ptr addrspace(1)
  %29 = load <4 x float>, ptr addrspace(1) %28, align 16
  %30 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx16 = getelementptr inbounds i8, ptr addrspace(1) %30, i64 48
  %31 = bitcast ptr addrspace(1) %arrayidx16 to ptr addrspace(1)
  %32 = load <4 x float>, ptr addrspace(1) %31, align 16
  %call17 = call spir_func float @_Z11__spirv_DotDv4_fS_(<4 x float> %29, <4 x float> %32) #0
  %call18 = call spir_func i8 @_Z34__spirv_ConvertFToU_Ruchar_sat_rtpf(float %call17) #0, !spirv.Decorations !27
  %conv = zext i8 %call18 to i32
  %add19 = add i32 %add14, %conv
  %33 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  store i32 %add19, ptr addrspace(1) %33, align 4
  %arrayidx21 = getelementptr inbounds i8, ptr addrspace(1) %i, i64 4
  %34 = bitcast ptr addrspace(1) %arrayidx21 to ptr addrspace(1)
  %35 = load i32, ptr addrspace(1) %34, align 4
  %arrayidx22 = getelementptr inbounds i8, ptr addrspace(1) %i, i64 8
  %36 = bitcast ptr addrspace(1) %arrayidx22 to ptr addrspace(1)
  %37 = load i32, ptr addrspace(1) %36, align 4
  %call23 = call spir_func i32 @_Z17__spirv_ocl_s_maxii(i32 %35, i32 %37) #0
  %38 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx24 = getelementptr inbounds i8, ptr addrspace(1) %38, i64 64
  %39 = bitcast ptr addrspace(1) %arrayidx24 to ptr addrspace(1)
  %40 = load <4 x float>, ptr addrspace(1) %39, align 16
  %41 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx25 = getelementptr inbounds i8, ptr addrspace(1) %41, i64 80
  %42 = bitcast ptr addrspace(1) %arrayidx25 to ptr addrspace(1)
  %43 = load <4 x float>, ptr addrspace(1) %42, align 16
  %44 = fcmp olt <4 x float> %40, %43
  %call26 = select <4 x i1> %44, <4 x i32> splat (i32 -1), <4 x i32> zeroinitializer
  %45 = icmp slt <4 x i32> %call26, zeroinitializer
  %46 = sext <4 x i1> %45 to <4 x i8>
  %47 = call spir_func i1 @_Z11__spirv_AnyDv4_c(<4 x i8> %46) #0
  %call27 = select i1 %47, i32 1, i32 0
  %add28 = add nsw i32 %call27, %call23, !spirv.Decorations !30
  %48 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx29 = getelementptr inbounds i8, ptr addrspace(1) %48, i64 96
  %49 = bitcast ptr addrspace(1) %arrayidx29 to ptr addrspace(1)
  %50 = load float, ptr addrspace(1) %49, align 16
  %51 = call spir_func i1 @_Z13__spirv_IsNanf(float %50) #0
  %call30 = select i1 %51, i32 1, i32 0
  %add31 = add nsw i32 %add28, %call30, !spirv.Decorations !30
  %52 = bitcast ptr addrspace(1) %i to ptr addrspace(1)
  store i32 %add31, ptr addrspace(1) %52, align 4
  %arrayidx33 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 24
  %53 = bitcast ptr addrspace(1) %arrayidx33 to ptr addrspace(1)
  %54 = load i32, ptr addrspace(1) %53, align 4
  %call34 = call spir_func i32 @_Z17__spirv_GroupUMiniij(i32 2, i32 1, i32 %54) #2
  %arrayidx35 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 28
  %55 = bitcast ptr addrspace(1) %arrayidx35 to ptr addrspace(1)
  %56 = load i32, ptr addrspace(1) %55, align 4
  %call36 = call spir_func i32 @_Z22__spirv_GroupBroadcastiim(i32 2, i32 %56, i64 1) #2
  %add37 = add i32 %call36, %call34
  %arrayidx38 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 20
  %57 = bitcast ptr addrspace(1) %arrayidx38 to ptr addrspace(1)
  store i32 %add37, ptr addrspace(1) %57, align 4
  call void @llvm.lifetime.start.p0(ptr %copied)
  %58 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %call39 = call spir_func target("spirv.Event") @_Z22__spirv_GroupAsyncCopyiPU3AS3iPU3AS1KimmP13__spirv_Event(i32 2, ptr addrspace(3) %staged, ptr addrspace(1) %58, i64 16, i64 1, target("spirv.Event") zeroinitializer) #2
  store target("spirv.Event") %call39, ptr %copied, align 8
  %copied.ascast = addrspacecast ptr %copied to ptr addrspace(4)
  call spir_func void @_Z23__spirv_GroupWaitEventsiiPU3AS4P13__spirv_Event(i32 2, i32 1, ptr addrspace(4) %copied.ascast) #2
  %arrayidx40 = getelementptr inbounds i8, ptr addrspace(1) %i, i64 12
  %59 = bitcast ptr addrspace(1) %arrayidx40 to ptr addrspace(1)
  %60 = load i32, ptr addrspace(1) %59, align 4
  %61 = bitcast ptr addrspace(2) @.str to ptr addrspace(2)
  %call41 = call spir_func i32 @_Z18__spirv_ocl_printfPU3AS2ci(ptr addrspace(2) %61, i32 %60) #0
  call void @llvm.lifetime.end.p0(ptr %copied)
  ret void
}

; Function Attrs: nounwind willreturn memory(none)
declare spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32) #5

; Function Attrs: nounwind willreturn memory(none)
declare spir_func i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32) #5

attributes #0 = { nounwind }
attributes #1 = { nounwind memory(none) }
attributes #2 = { convergent nounwind }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { alwaysinline convergent nounwind }
attributes #5 = { nounwind willreturn memory(none) }

!spirv.MemoryModel = !{!3}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!4}
!opencl.spir.version = !{!5}
!opencl.ocl.version = !{!5}
!opencl.used.extensions = !{!6}
!opencl.used.optional.core.features = !{!7}
!spirv.Generator = !{!8}

!0 = !{!1, !2}
!1 = !{i32 22}
!2 = !{i32 44, i32 1}
!3 = !{i32 2, i32 2}
!4 = !{i32 3, i32 200000}
!5 = !{i32 2, i32 0}
!6 = !{!"cl_khr_subgroups"}
!7 = !{}
!8 = !{i16 6, i16 14}
!9 = !{i32 1, i32 1, i32 1, i32 1, i32 3}
!10 = !{!"none", !"none", !"none", !"none", !"none"}
!11 = !{!"float4*", !"int*", !"int*", !"half*", !"int*"}
!12 = !{!"restrict", !"", !"", !"", !""}
!13 = !{!14, !18, !20, !21, !18}
!14 = !{!15, !16, !17}
!15 = !{i32 38, i32 4}
!16 = !{i32 38, i32 5}
!17 = !{i32 44, i32 16}
!18 = !{!19}
!19 = !{i32 44, i32 4}
!20 = !{!16, !19}
!21 = !{!22}
!22 = !{i32 44, i32 2}
!23 = !{i32 8, i32 4, i32 1}
!24 = !{<4 x float> poison, i32 1}
!25 = !{!26}
!26 = !{i32 44, i32 8}
!27 = !{!28, !29}
!28 = !{i32 28}
!29 = !{i32 39, i32 2}
!30 = !{!31}
!31 = !{i32 4469}
