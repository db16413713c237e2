target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

@.str = internal unnamed_addr addrspace(2) constant [4 x i8] c"%d\0A\00", align 1

; Function Attrs: nounwind
define spir_kernel void @built_ins(ptr addrspace(1) noalias align 16 captures(none) %f, ptr addrspace(1) align 4 %u, ptr addrspace(1) align 4 captures(none) %i, ptr addrspace(1) align 2 %h, ptr addrspace(3) align 4 %staged) #0 !kernel_arg_addr_space !6 !kernel_arg_access_qual !7 !kernel_arg_type !8 !kernel_arg_type_qual !9 !kernel_arg_base_type !8 !spirv.ParameterDecorations !10 !reqd_work_group_size !20 !vec_type_hint !21 {
entry:
  %0 = alloca <4 x i16>, align 8
  %copied.i = alloca target("spirv.Event"), align 8
  %1 = call spir_func i64 @_Z13get_global_idj(i32 0) #5
  %2 = insertelement <3 x i64> poison, i64 %1, i32 0
  %3 = call spir_func i64 @_Z13get_global_idj(i32 1) #5
  %4 = insertelement <3 x i64> %2, i64 %3, i32 1
  %5 = call spir_func i64 @_Z13get_global_idj(i32 2) #5
  %6 = insertelement <3 x i64> %4, i64 %5, i32 2
  %7 = extractelement <3 x i64> %6, i32 0
  %call.i = select i1 true, i64 %7, i64 0
  %8 = call spir_func i64 @_Z14get_local_sizej(i32 0) #5
  %9 = insertelement <3 x i64> poison, i64 %8, i32 0
  %10 = call spir_func i64 @_Z14get_local_sizej(i32 1) #5
  %11 = insertelement <3 x i64> %9, i64 %10, i32 1
  %12 = call spir_func i64 @_Z14get_local_sizej(i32 2) #5
  %13 = insertelement <3 x i64> %11, i64 %12, i32 2
  %14 = extractelement <3 x i64> %13, i32 1
  %call1.i = select i1 true, i64 %14, i64 1
  %add.i = add i64 %call1.i, %call.i
  %15 = load <4 x float>, ptr addrspace(1) %f, align 16
  %16 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx2.i = getelementptr inbounds i8, ptr addrspace(1) %16, i64 16
  %17 = bitcast ptr addrspace(1) %arrayidx2.i to ptr addrspace(1)
  %18 = load <4 x float>, ptr addrspace(1) %17, align 16
  %call3.i = call spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> %18) #3
  %19 = addrspacecast ptr addrspace(1) %h to ptr addrspace(4)
  %20 = getelementptr [4 x i16], ptr addrspace(4) %19, i64 %add.i
  %21 = load <4 x i16>, ptr addrspace(4) %20, align 2
  store <4 x i16> %21, ptr %0, align 8
  %call4.i = call spir_func <4 x float> @_Z11vload_half4mPKDh(i64 0, ptr %0) #0
  %call5.i = call spir_func <4 x float> @_Z3madDv4_fS_S_(<4 x float> %15, <4 x float> %call3.i, <4 x float> %call4.i) #3
  %call6.i = call spir_func <4 x float> @_Z5clampDv4_fS_S_(<4 x float> %call5.i, <4 x float> zeroinitializer, <4 x float> splat (float 1.000000e+00)) #0
  %arrayidx7.i = getelementptr inbounds <4 x float>, ptr addrspace(1) %f, i64 %add.i
  store <4 x float> %call6.i, ptr addrspace(1) %arrayidx7.i, align 16
  %22 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx8.i = getelementptr inbounds i8, ptr addrspace(1) %22, i64 4
  %23 = bitcast ptr addrspace(1) %arrayidx8.i to ptr addrspace(1)
  %24 = load i32, ptr addrspace(1) %23, align 4
  %25 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx9.i = getelementptr inbounds i8, ptr addrspace(1) %25, i64 8
  %26 = bitcast ptr addrspace(1) %arrayidx9.i to ptr addrspace(1)
  %27 = load i32, ptr addrspace(1) %26, align 4
  %call10.i = call spir_func i32 @_Z3maxjj(i32 %24, i32 %27) #0
  %28 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx11.i = getelementptr inbounds i8, ptr addrspace(1) %28, i64 12
  %29 = bitcast ptr addrspace(1) %arrayidx11.i to ptr addrspace(1)
  %30 = load i32, ptr addrspace(1) %29, align 4
  %31 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx12.i = getelementptr inbounds i8, ptr addrspace(1) %31, i64 16
  %32 = bitcast ptr addrspace(1) %arrayidx12.i to ptr addrspace(1)
  %33 = load i32, ptr addrspace(1) %32, align 4
  %call13.i = call spir_func i32 @_Z6mul_hijj(i32 %30, i32 %33) #0
  %add14.i = add i32 %call13.i, %call10.i
  %34 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx15.i = getelementptr inbounds i8, ptr addrspace(1) %34, i64 32
  %35 = bitcast ptr addrspace(1) %arrayidx15.i to ptr addrspace(1)
  %36 = load <4 x float>, ptr addrspace(1) %35, align 16
  %37 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx16.i = getelementptr inbounds i8, ptr addrspace(1) %37, i64 48
  %38 = bitcast ptr addrspace(1) %arrayidx16.i to ptr addrspace(1)
  %39 = load <4 x float>, ptr addrspace(1) %38, align 16
  %call17.i = call spir_func float @_Z3dotDv4_fS_(<4 x float> %36, <4 x float> %39) #0
  %call18.i = call spir_func i8 @_Z21convert_uchar_sat_rtpf(float %call17.i) #0
  %conv.i = zext i8 %call18.i to i32
  %add19.i = add i32 %add14.i, %conv.i
  store i32 %add19.i, ptr addrspace(1) %u, align 4
  %40 = bitcast ptr addrspace(1) %i to ptr addrspace(1)
  %arrayidx21.i = getelementptr inbounds i8, ptr addrspace(1) %40, i64 4
  %41 = bitcast ptr addrspace(1) %arrayidx21.i to ptr addrspace(1)
  %42 = load i32, ptr addrspace(1) %41, align 4
  %43 = bitcast ptr addrspace(1) %i to ptr addrspace(1)
  %arrayidx22.i = getelementptr inbounds i8, ptr addrspace(1) %43, i64 8
  %44 = bitcast ptr addrspace(1) %arrayidx22.i to ptr addrspace(1)
  %45 = load i32, ptr addrspace(1) %44, align 4
  %call23.i = call spir_func i32 @_Z3maxii(i32 %42, i32 %45) #0
  %46 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx24.i = getelementptr inbounds i8, ptr addrspace(1) %46, i64 64
  %47 = bitcast ptr addrspace(1) %arrayidx24.i to ptr addrspace(1)
  %48 = load <4 x float>, ptr addrspace(1) %47, align 16
  %49 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx25.i = getelementptr inbounds i8, ptr addrspace(1) %49, i64 80
  %50 = bitcast ptr addrspace(1) %arrayidx25.i to ptr addrspace(1)
  %51 = load <4 x float>, ptr addrspace(1) %50, align 16
  %52 = fcmp olt <4 x float> %48, %51
  %call26.i = select <4 x i1> %52, <4 x i32> splat (i32 -1), <4 x i32> zeroinitializer
  %53 = icmp slt <4 x i32> %call26.i, zeroinitializer
  %54 = sext <4 x i1> %53 to <4 x i8>
  %55 = call spir_func i32 @_Z3anyDv4_c(<4 x i8> %54) #0
  %56 = trunc i32 %55 to i1
  %call27.i = select i1 %56, i32 1, i32 0
  %add28.i = add nsw i32 %call27.i, %call23.i
  %57 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx29.i = getelementptr inbounds i8, ptr addrspace(1) %57, i64 96
  %58 = bitcast ptr addrspace(1) %arrayidx29.i to ptr addrspace(1)
  %59 = load float, ptr addrspace(1) %58, align 16
  %60 = call spir_func i32 @_Z5isnanf(float %59) #0
  %61 = trunc i32 %60 to i1
  %call30.i = select i1 %61, i32 1, i32 0
  %add31.i = add nsw i32 %add28.i, %call30.i
  store i32 %add31.i, ptr addrspace(1) %i, align 4
  %62 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx33.i = getelementptr inbounds i8, ptr addrspace(1) %62, i64 24
  %63 = bitcast ptr addrspace(1) %arrayidx33.i to ptr addrspace(1)
  %64 = load i32, ptr addrspace(1) %63, align 4
  %call34.i = call spir_func i32 @_Z29work_group_scan_inclusive_minj(i32 %64) #4
  %65 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx35.i = getelementptr inbounds i8, ptr addrspace(1) %65, i64 28
  %66 = bitcast ptr addrspace(1) %arrayidx35.i to ptr addrspace(1)
  %67 = load i32, ptr addrspace(1) %66, align 4
  %call36.i = call spir_func i32 @_Z20work_group_broadcastjm(i32 %67, i64 1) #4
  %add37.i = add i32 %call36.i, %call34.i
  %68 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %arrayidx38.i = getelementptr inbounds i8, ptr addrspace(1) %68, i64 20
  %69 = bitcast ptr addrspace(1) %arrayidx38.i to ptr addrspace(1)
  store i32 %add37.i, ptr addrspace(1) %69, align 4
  call void @llvm.lifetime.start.p0(ptr %copied.i)
  %call39.i = call spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3jPU3AS1Kjmm9ocl_event(ptr addrspace(3) %staged, ptr addrspace(1) %u, i64 16, i64 1, target("spirv.Event") zeroinitializer) #4
  store target("spirv.Event") %call39.i, ptr %copied.i, align 8
  %copied.ascast.i = addrspacecast ptr %copied.i to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 1, ptr addrspace(4) %copied.ascast.i) #4
  %70 = bitcast ptr addrspace(1) %i to ptr addrspace(1)
  %arrayidx40.i = getelementptr inbounds i8, ptr addrspace(1) %70, i64 12
  %71 = bitcast ptr addrspace(1) %arrayidx40.i to ptr addrspace(1)
  %72 = load i32, ptr addrspace(1) %71, align 4
  %73 = bitcast ptr addrspace(2) @.str to ptr addrspace(2)
  %call41.i = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %73, i32 %72) #0
  call void @llvm.lifetime.end.p0(ptr %copied.i)
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind
declare spir_func i32 @printf(ptr addrspace(2), ...) #0

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: alwaysinline convergent nounwind
define spir_func void @__clang_ocl_kern_imp_built_ins(ptr addrspace(1) noalias align 16 captures(none) %f, ptr addrspace(1) align 4 %u, ptr addrspace(1) align 4 captures(none) %i, ptr addrspace(1) align 2 %h, ptr addrspace(3) align 4 %staged) #2 {
entry:
  %0 = alloca <4 x i16>, align 8
  %copied = alloca target("spirv.Event"), align 8
  %1 = call spir_func i64 @_Z13get_global_idj(i32 0) #5
  %2 = insertelement <3 x i64> poison, i64 %1, i32 0
  %3 = call spir_func i64 @_Z13get_global_idj(i32 1) #5
  %4 = insertelement <3 x i64> %2, i64 %3, i32 1
  %5 = call spir_func i64 @_Z13get_global_idj(i32 2) #5
  %6 = insertelement <3 x i64> %4, i64 %5, i32 2
  %7 = extractelement <3 x i64> %6, i32 0
  %call = select i1 true, i64 %7, i64 0
  %8 = call spir_func i64 @_Z14get_local_sizej(i32 0) #5
  %9 = insertelement <3 x i64> poison, i64 %8, i32 0
  %10 = call spir_func i64 @_Z14get_local_sizej(i32 1) #5
  %11 = insertelement <3 x i64> %9, i64 %10, i32 1
  %12 = call spir_func i64 @_Z14get_local_sizej(i32 2) #5
  %13 = insertelement <3 x i64> %11, i64 %12, i32 2
  %14 = extractelement <3 x i64> %13, i32 1
  %call1 = select i1 true, i64 %14, i64 1
  %add = add i64 %call1, %call
  %15 = load <4 x float>, ptr addrspace(1) %f, align 16
  %16 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx2 = getelementptr inbounds i8, ptr addrspace(1) %16, i64 16
  %17 = bitcast ptr addrspace(1) %arrayidx2 to ptr addrspace(1)
  %18 = load <4 x float>, ptr addrspace(1) %17, align 16
  %call3 = call spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float> %18) #3
  %19 = addrspacecast ptr addrspace(1) %h to ptr addrspace(4)
  %20 = getelementptr [4 x i16], ptr addrspace(4) %19, i64 %add
  %21 = load <4 x i16>, ptr addrspace(4) %20, align 2
  store <4 x i16> %21, ptr %0, align 8
  %call4 = call spir_func <4 x float> @_Z11vload_half4mPKDh(i64 0, ptr %0) #0
  %call5 = call spir_func <4 x float> @_Z3madDv4_fS_S_(<4 x float> %15, <4 x float> %call3, <4 x float> %call4) #3
  %call6 = call spir_func <4 x float> @_Z5clampDv4_fS_S_(<4 x float> %call5, <4 x float> zeroinitializer, <4 x float> splat (float 1.000000e+00)) #0
  %arrayidx7 = getelementptr inbounds <4 x float>, ptr addrspace(1) %f, i64 %add
  store <4 x float> %call6, ptr addrspace(1) %arrayidx7, align 16
  %arrayidx8 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 4
  %22 = bitcast ptr addrspace(1) %arrayidx8 to ptr addrspace(1)
  %23 = load i32, ptr addrspace(1) %22, align 4
  %arrayidx9 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 8
  %24 = bitcast ptr addrspace(1) %arrayidx9 to ptr addrspace(1)
  %25 = load i32, ptr addrspace(1) %24, align 4
  %call10 = call spir_func i32 @_Z3maxjj(i32 %23, i32 %25) #0
  %arrayidx11 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 12
  %26 = bitcast ptr addrspace(1) %arrayidx11 to ptr addrspace(1)
  %27 = load i32, ptr addrspace(1) %26, align 4
  %arrayidx12 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 16
  %28 = bitcast ptr addrspace(1) %arrayidx12 to ptr addrspace(1)
  %29 = load i32, ptr addrspace(1) %28, align 4
  %call13 = call spir_func i32 @_Z6mul_hijj(i32 %27, i32 %29) #0
  %add14 = add i32 %call13, %call10
  %30 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx15 = getelementptr inbounds i8, ptr addrspace(1) %30, i64 32
  %31 = bitcast ptr addrspace(1) %arrayidx15 to ptr addrspace(1)
  %32 = load <4 x float>, ptr addrspace(1) %31, align 16
  %33 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx16 = getelementptr inbounds i8, ptr addrspace(1) %33, i64 48
  %34 = bitcast ptr addrspace(1) %arrayidx16 to ptr addrspace(1)
  %35 = load <4 x float>, ptr addrspace(1) %34, align 16
  %call17 = call spir_func float @_Z3dotDv4_fS_(<4 x float> %32, <4 x float> %35) #0
  %call18 = call spir_func i8 @_Z21convert_uchar_sat_rtpf(float %call17) #0
  %conv = zext i8 %call18 to i32
  %add19 = add i32 %add14, %conv
  %36 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  store i32 %add19, ptr addrspace(1) %36, align 4
  %arrayidx21 = getelementptr inbounds i8, ptr addrspace(1) %i, i64 4
  %37 = bitcast ptr addrspace(1) %arrayidx21 to ptr addrspace(1)
  %38 = load i32, ptr addrspace(1) %37, align 4
  %arrayidx22 = getelementptr inbounds i8, ptr addrspace(1) %i, i64 8
  %39 = bitcast ptr addrspace(1) %arrayidx22 to ptr addrspace(1)
  %40 = load i32, ptr addrspace(1) %39, align 4
  %call23 = call spir_func i32 @_Z3maxii(i32 %38, i32 %40) #0
  %41 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx24 = getelementptr inbounds i8, ptr addrspace(1) %41, i64 64
  %42 = bitcast ptr addrspace(1) %arrayidx24 to ptr addrspace(1)
  %43 = load <4 x float>, ptr addrspace(1) %42, align 16
  %44 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx25 = getelementptr inbounds i8, ptr addrspace(1) %44, i64 80
  %45 = bitcast ptr addrspace(1) %arrayidx25 to ptr addrspace(1)
  %46 = load <4 x float>, ptr addrspace(1) %45, align 16
  %47 = fcmp olt <4 x float> %43, %46
  %call26 = select <4 x i1> %47, <4 x i32> splat (i32 -1), <4 x i32> zeroinitializer
  %48 = icmp slt <4 x i32> %call26, zeroinitializer
  %49 = sext <4 x i1> %48 to <4 x i8>
  %50 = call spir_func i32 @_Z3anyDv4_c(<4 x i8> %49) #0
  %51 = trunc i32 %50 to i1
  %call27 = select i1 %51, i32 1, i32 0
  %add28 = add nsw i32 %call27, %call23
  %52 = bitcast ptr addrspace(1) %f to ptr addrspace(1)
  %arrayidx29 = getelementptr inbounds i8, ptr addrspace(1) %52, i64 96
  %53 = bitcast ptr addrspace(1) %arrayidx29 to ptr addrspace(1)
  %54 = load float, ptr addrspace(1) %53, align 16
  %55 = call spir_func i32 @_Z5isnanf(float %54) #0
  %56 = trunc i32 %55 to i1
  %call30 = select i1 %56, i32 1, i32 0
  %add31 = add nsw i32 %add28, %call30
  %57 = bitcast ptr addrspace(1) %i to ptr addrspace(1)
  store i32 %add31, ptr addrspace(1) %57, align 4
  %arrayidx33 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 24
  %58 = bitcast ptr addrspace(1) %arrayidx33 to ptr addrspace(1)
  %59 = load i32, ptr addrspace(1) %58, align 4
  %call34 = call spir_func i32 @_Z29work_group_scan_inclusive_minj(i32 %59) #4
  %arrayidx35 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 28
  %60 = bitcast ptr addrspace(1) %arrayidx35 to ptr addrspace(1)
  %61 = load i32, ptr addrspace(1) %60, align 4
  %call36 = call spir_func i32 @_Z20work_group_broadcastjm(i32 %61, i64 1) #4
  %add37 = add i32 %call36, %call34
  %arrayidx38 = getelementptr inbounds i8, ptr addrspace(1) %u, i64 20
  %62 = bitcast ptr addrspace(1) %arrayidx38 to ptr addrspace(1)
  store i32 %add37, ptr addrspace(1) %62, align 4
  call void @llvm.lifetime.start.p0(ptr %copied)
  %63 = bitcast ptr addrspace(1) %u to ptr addrspace(1)
  %call39 = call spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3jPU3AS1Kjmm9ocl_event(ptr addrspace(3) %staged, ptr addrspace(1) %63, i64 16, i64 1, target("spirv.Event") zeroinitializer) #4
  store target("spirv.Event") %call39, ptr %copied, align 8
  %copied.ascast = addrspacecast ptr %copied to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 1, ptr addrspace(4) %copied.ascast) #4
  %arrayidx40 = getelementptr inbounds i8, ptr addrspace(1) %i, i64 12
  %64 = bitcast ptr addrspace(1) %arrayidx40 to ptr addrspace(1)
  %65 = load i32, ptr addrspace(1) %64, align 4
  %66 = bitcast ptr addrspace(2) @.str to ptr addrspace(2)
  %call41 = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %66) #0
  call void @llvm.lifetime.end.p0(ptr %copied)
  ret void
}

; Function Attrs: nounwind memory(none)
declare spir_func <4 x float> @_Z4sqrtDv4_f(<4 x float>) #3

; Function Attrs: nounwind
declare spir_func <4 x float> @_Z11vload_half4mPKDh(i64, ptr) #0

; Function Attrs: nounwind memory(none)
declare spir_func <4 x float> @_Z3madDv4_fS_S_(<4 x float>, <4 x float>, <4 x float>) #3

; Function Attrs: nounwind
declare spir_func <4 x float> @_Z5clampDv4_fS_S_(<4 x float>, <4 x float>, <4 x float>) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z3maxjj(i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z6mul_hijj(i32, i32) #0

; Function Attrs: nounwind
declare spir_func float @_Z3dotDv4_fS_(<4 x float>, <4 x float>) #0

; Function Attrs: nounwind
declare spir_func i8 @_Z21convert_uchar_sat_rtpf(float) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z3maxii(i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z3anyDv4_c(<4 x i8>) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z5isnanf(float) #0

; Function Attrs: convergent nounwind
declare spir_func i32 @_Z29work_group_scan_inclusive_minj(i32) #4

; Function Attrs: convergent nounwind
declare spir_func i32 @_Z20work_group_broadcastjm(i32, i64) #4

; Function Attrs: convergent nounwind
declare spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3jPU3AS1Kjmm9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, i64, target("spirv.Event")) #4

; Function Attrs: convergent nounwind
declare spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32, ptr addrspace(4)) #4

; Function Attrs: nounwind willreturn memory(none)
declare spir_func i64 @_Z13get_global_idj(i32) #5

; Function Attrs: nounwind willreturn memory(none)
declare spir_func i64 @_Z14get_local_sizej(i32) #5

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { alwaysinline convergent nounwind }
attributes #3 = { nounwind memory(none) }
attributes #4 = { convergent nounwind }
attributes #5 = { nounwind willreturn memory(none) }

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
!3 = !{!"cl_khr_subgroups"}
!4 = !{}
!5 = !{i16 6, i16 14}
!6 = !{i32 1, i32 1, i32 1, i32 1, i32 3}
!7 = !{!"none", !"none", !"none", !"none", !"none"}
!8 = !{!"float4*", !"int*", !"int*", !"half*", !"int*"}
!9 = !{!"restrict", !"", !"", !"", !""}
!10 = !{!11, !15, !17, !18, !15}
!11 = !{!12, !13, !14}
!12 = !{i32 38, i32 4}
!13 = !{i32 38, i32 5}
!14 = !{i32 44, i32 16}
!15 = !{!16}
!16 = !{i32 44, i32 4}
!17 = !{!13, !16}
!18 = !{!19}
!19 = !{i32 44, i32 2}
!20 = !{i32 8, i32 4, i32 1}
!21 = !{<4 x float> poison, i32 1}
