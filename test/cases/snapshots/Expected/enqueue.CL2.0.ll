target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

%struct.ndrange_t = type { i32, [3 x i64], [3 x i64], [3 x i64] }
%structtype = type <{ i32, i32, ptr addrspace(4), ptr addrspace(1), i64 }>
%structtype.0 = type <{ i32, i32, ptr addrspace(4), ptr addrspace(1) }>

; Function Attrs: nounwind
define spir_kernel void @parent(ptr addrspace(1) align 4 %out, i64 %seed) #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_type_qual !8 !kernel_arg_base_type !7 !spirv.ParameterDecorations !9 {
entry:
  %first.i = alloca target("spirv.DeviceEvent"), align 8
  %marker.i = alloca target("spirv.DeviceEvent"), align 8
  %tmp.i = alloca %struct.ndrange_t, align 8
  %block.i = alloca %structtype, align 8
  %tmp2.i = alloca %struct.ndrange_t, align 8
  %block3.i = alloca %structtype.0, align 8
  %block_sizes.i = alloca [1 x i64], align 8
  %block9.i = alloca %structtype.0, align 8
  %block14.i = alloca %structtype.0, align 8
  call void @llvm.lifetime.start.p0(ptr %tmp.i)
  call void @llvm.lifetime.start.p0(ptr %block.i)
  call void @llvm.lifetime.start.p0(ptr %tmp2.i)
  call void @llvm.lifetime.start.p0(ptr %block3.i)
  call void @llvm.lifetime.start.p0(ptr %block9.i)
  call void @llvm.lifetime.start.p0(ptr %block14.i)
  %call.i = call spir_func target("spirv.Queue") @_Z17get_default_queuev() #0
  call void @llvm.lifetime.start.p0(ptr %first.i)
  call void @llvm.lifetime.start.p0(ptr %marker.i)
  call spir_func void @_Z10ndrange_1Dmmm(ptr sret(%struct.ndrange_t) %tmp.i, i64 0, i64 4, i64 0)
  %0 = bitcast ptr %block.i to ptr
  store i32 32, ptr %0, align 8
  %1 = bitcast ptr %block.i to ptr
  %block.align.i = getelementptr inbounds i8, ptr %1, i64 4
  %2 = bitcast ptr %block.align.i to ptr
  store i32 8, ptr %2, align 4
  %3 = bitcast ptr %block.i to ptr
  %block.invoke.i = getelementptr inbounds i8, ptr %3, i64 8
  %4 = bitcast ptr %block.invoke.i to ptr
  store ptr addrspace(4) null, ptr %4, align 8
  %5 = bitcast ptr %block.i to ptr
  %block.captured.i = getelementptr inbounds i8, ptr %5, i64 16
  %6 = bitcast ptr %block.captured.i to ptr
  store ptr addrspace(1) %out, ptr %6, align 8
  %7 = bitcast ptr %block.i to ptr
  %block.captured1.i = getelementptr inbounds i8, ptr %7, i64 24
  %8 = bitcast ptr %block.captured1.i to ptr
  store i64 %seed, ptr %8, align 8
  %9 = addrspacecast ptr %block.i to ptr addrspace(4)
  %10 = bitcast ptr addrspace(4) %9 to ptr addrspace(4)
  %11 = addrspacecast ptr @__parent_block_invoke_kernel to ptr addrspace(4)
  %12 = call spir_func i32 @__enqueue_kernel_basic(target("spirv.Queue") %call.i, i32 0, ptr %tmp.i, ptr addrspace(4) %11, ptr addrspace(4) %10) #0
  call spir_func void @_Z10ndrange_1Dmmm(ptr sret(%struct.ndrange_t) %tmp2.i, i64 0, i64 8, i64 2)
  %13 = addrspacecast ptr %first.i to ptr addrspace(4)
  %14 = bitcast ptr %block3.i to ptr
  store i32 24, ptr %14, align 8
  %15 = bitcast ptr %block3.i to ptr
  %block.align5.i = getelementptr inbounds i8, ptr %15, i64 4
  %16 = bitcast ptr %block.align5.i to ptr
  store i32 8, ptr %16, align 4
  %17 = bitcast ptr %block3.i to ptr
  %block.invoke6.i = getelementptr inbounds i8, ptr %17, i64 8
  %18 = bitcast ptr %block.invoke6.i to ptr
  store ptr addrspace(4) null, ptr %18, align 8
  %19 = bitcast ptr %block3.i to ptr
  %block.captured7.i = getelementptr inbounds i8, ptr %19, i64 16
  %20 = bitcast ptr %block.captured7.i to ptr
  store ptr addrspace(1) %out, ptr %20, align 8
  %21 = addrspacecast ptr %block3.i to ptr addrspace(4)
  call void @llvm.lifetime.start.p0(ptr %block_sizes.i)
  %22 = bitcast ptr %block_sizes.i to ptr
  store i64 64, ptr %22, align 8
  %23 = getelementptr [1 x i64], ptr %block_sizes.i, i32 0, i32 0
  %24 = bitcast ptr addrspace(4) %21 to ptr addrspace(4)
  %25 = addrspacecast ptr @__parent_block_invoke_2_kernel to ptr addrspace(4)
  %26 = call spir_func i32 @__enqueue_kernel_events_varargs(target("spirv.Queue") %call.i, i32 1, ptr %tmp2.i, i32 0, ptr addrspace(4) null, ptr addrspace(4) %13, ptr addrspace(4) %25, ptr addrspace(4) %24, i32 1, ptr %23) #0
  call void @llvm.lifetime.end.p0(ptr %block_sizes.i)
  %marker.ascast.i = addrspacecast ptr %marker.i to ptr addrspace(4)
  %call8.i = call spir_func i32 @_Z14enqueue_marker9ocl_queuejPU3AS4K12ocl_clkeventPU3AS4S0_(target("spirv.Queue") %call.i, i32 1, ptr addrspace(4) %13, ptr addrspace(4) %marker.ascast.i) #0
  %27 = load target("spirv.DeviceEvent"), ptr %first.i, align 8
  call spir_func void @_Z13release_event12ocl_clkevent(target("spirv.DeviceEvent") %27) #0
  %28 = bitcast ptr %block9.i to ptr
  store i32 24, ptr %28, align 8
  %29 = bitcast ptr %block9.i to ptr
  %block.align11.i = getelementptr inbounds i8, ptr %29, i64 4
  %30 = bitcast ptr %block.align11.i to ptr
  store i32 8, ptr %30, align 4
  %31 = bitcast ptr %block9.i to ptr
  %block.invoke12.i = getelementptr inbounds i8, ptr %31, i64 8
  %32 = bitcast ptr %block.invoke12.i to ptr
  store ptr addrspace(4) null, ptr %32, align 8
  %33 = bitcast ptr %block9.i to ptr
  %block.captured13.i = getelementptr inbounds i8, ptr %33, i64 16
  %34 = bitcast ptr %block.captured13.i to ptr
  store ptr addrspace(1) %out, ptr %34, align 8
  %35 = addrspacecast ptr %block9.i to ptr addrspace(4)
  %36 = bitcast ptr addrspace(4) %35 to ptr addrspace(4)
  %37 = addrspacecast ptr @__parent_block_invoke_3_kernel to ptr addrspace(4)
  %38 = call spir_func i32 @__get_kernel_work_group_size_impl(ptr addrspace(4) %37, ptr addrspace(4) %36) #0
  %39 = bitcast ptr addrspace(1) %out to ptr addrspace(1)
  %arrayidx.i = getelementptr inbounds i8, ptr addrspace(1) %39, i64 8
  %40 = bitcast ptr addrspace(1) %arrayidx.i to ptr addrspace(1)
  store i32 %38, ptr addrspace(1) %40, align 4
  %41 = bitcast ptr %block14.i to ptr
  store i32 24, ptr %41, align 8
  %42 = bitcast ptr %block14.i to ptr
  %block.align16.i = getelementptr inbounds i8, ptr %42, i64 4
  %43 = bitcast ptr %block.align16.i to ptr
  store i32 8, ptr %43, align 4
  %44 = bitcast ptr %block14.i to ptr
  %block.invoke17.i = getelementptr inbounds i8, ptr %44, i64 8
  %45 = bitcast ptr %block.invoke17.i to ptr
  store ptr addrspace(4) null, ptr %45, align 8
  %46 = bitcast ptr %block14.i to ptr
  %block.captured18.i = getelementptr inbounds i8, ptr %46, i64 16
  %47 = bitcast ptr %block.captured18.i to ptr
  store ptr addrspace(1) %out, ptr %47, align 8
  %48 = addrspacecast ptr %block14.i to ptr addrspace(4)
  %49 = bitcast ptr addrspace(4) %48 to ptr addrspace(4)
  %50 = addrspacecast ptr @__parent_block_invoke_4_kernel to ptr addrspace(4)
  %51 = call spir_func i32 @__get_kernel_preferred_work_group_size_multiple_impl(ptr addrspace(4) %50, ptr addrspace(4) %49) #0
  %52 = bitcast ptr addrspace(1) %out to ptr addrspace(1)
  %arrayidx19.i = getelementptr inbounds i8, ptr addrspace(1) %52, i64 16
  %53 = bitcast ptr addrspace(1) %arrayidx19.i to ptr addrspace(1)
  store i32 %51, ptr addrspace(1) %53, align 4
  call void @llvm.lifetime.end.p0(ptr %marker.i)
  call void @llvm.lifetime.end.p0(ptr %first.i)
  call void @llvm.lifetime.end.p0(ptr %tmp.i)
  call void @llvm.lifetime.end.p0(ptr %block.i)
  call void @llvm.lifetime.end.p0(ptr %tmp2.i)
  call void @llvm.lifetime.end.p0(ptr %block3.i)
  call void @llvm.lifetime.end.p0(ptr %block9.i)
  call void @llvm.lifetime.end.p0(ptr %block14.i)
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind
define spir_kernel void @__parent_block_invoke_kernel(ptr addrspace(4) readonly captures(none) %0) #0 !kernel_arg_addr_space !12 !kernel_arg_access_qual !13 !kernel_arg_type !14 !kernel_arg_type_qual !15 !kernel_arg_base_type !14 !spirv.ParameterDecorations !16 {
entry:
  %block.capture.addr.i = getelementptr inbounds i8, ptr addrspace(4) %0, i64 24
  %1 = bitcast ptr addrspace(4) %block.capture.addr.i to ptr addrspace(4)
  %2 = load i64, ptr addrspace(4) %1, align 8
  %conv.i = trunc i64 %2 to i32
  %block.capture.addr1.i = getelementptr inbounds i8, ptr addrspace(4) %0, i64 16
  %3 = bitcast ptr addrspace(4) %block.capture.addr1.i to ptr addrspace(4)
  %4 = load ptr addrspace(1), ptr addrspace(4) %3, align 8
  store i32 %conv.i, ptr addrspace(1) %4, align 4
  ret void
}

; Function Attrs: nounwind
define spir_kernel void @__parent_block_invoke_2_kernel(ptr addrspace(4) readonly captures(none) %0, ptr addrspace(3) readonly captures(none) %1) #0 !kernel_arg_addr_space !20 !kernel_arg_access_qual !6 !kernel_arg_type !21 !kernel_arg_type_qual !8 !kernel_arg_base_type !21 !spirv.ParameterDecorations !22 {
entry:
  %2 = load i32, ptr addrspace(3) %1, align 4
  %block.capture.addr.i = getelementptr inbounds i8, ptr addrspace(4) %0, i64 16
  %3 = bitcast ptr addrspace(4) %block.capture.addr.i to ptr addrspace(4)
  %4 = load ptr addrspace(1), ptr addrspace(4) %3, align 8
  %arrayidx.i = getelementptr inbounds i8, ptr addrspace(1) %4, i64 4
  %5 = bitcast ptr addrspace(1) %arrayidx.i to ptr addrspace(1)
  store i32 %2, ptr addrspace(1) %5, align 4
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind
define spir_kernel void @__parent_block_invoke_3_kernel(ptr addrspace(4) readonly captures(none) %0) #0 !kernel_arg_addr_space !12 !kernel_arg_access_qual !13 !kernel_arg_type !14 !kernel_arg_type_qual !15 !kernel_arg_base_type !14 !spirv.ParameterDecorations !16 {
entry:
  %block.capture.addr.i = getelementptr inbounds i8, ptr addrspace(4) %0, i64 16
  %1 = bitcast ptr addrspace(4) %block.capture.addr.i to ptr addrspace(4)
  %2 = load ptr addrspace(1), ptr addrspace(4) %1, align 8
  %arrayidx.i = getelementptr inbounds i8, ptr addrspace(1) %2, i64 12
  %3 = bitcast ptr addrspace(1) %arrayidx.i to ptr addrspace(1)
  store i32 1, ptr addrspace(1) %3, align 4
  ret void
}

; Function Attrs: nounwind
define spir_kernel void @__parent_block_invoke_4_kernel(ptr addrspace(4) readonly captures(none) %0) #0 !kernel_arg_addr_space !12 !kernel_arg_access_qual !13 !kernel_arg_type !14 !kernel_arg_type_qual !15 !kernel_arg_base_type !14 !spirv.ParameterDecorations !16 {
entry:
  %block.capture.addr.i = getelementptr inbounds i8, ptr addrspace(4) %0, i64 16
  %1 = bitcast ptr addrspace(4) %block.capture.addr.i to ptr addrspace(4)
  %2 = load ptr addrspace(1), ptr addrspace(4) %1, align 8
  %arrayidx.i = getelementptr inbounds i8, ptr addrspace(1) %2, i64 20
  %3 = bitcast ptr addrspace(1) %arrayidx.i to ptr addrspace(1)
  store i32 1, ptr addrspace(1) %3, align 4
  ret void
}

; Function Attrs: alwaysinline nounwind
define spir_func void @__clang_ocl_kern_imp_parent(ptr addrspace(1) align 4 %out, i64 %seed) #2 {
entry:
  %first = alloca target("spirv.DeviceEvent"), align 8
  %marker = alloca target("spirv.DeviceEvent"), align 8
  %tmp = alloca %struct.ndrange_t, align 8
  %block = alloca %structtype, align 8
  %tmp2 = alloca %struct.ndrange_t, align 8
  %block3 = alloca %structtype.0, align 8
  %block_sizes = alloca [1 x i64], align 8
  %block9 = alloca %structtype.0, align 8
  %block14 = alloca %structtype.0, align 8
  %call = call spir_func target("spirv.Queue") @_Z17get_default_queuev() #0
  call void @llvm.lifetime.start.p0(ptr %first)
  call void @llvm.lifetime.start.p0(ptr %marker)
  call spir_func void @_Z10ndrange_1Dmmm(ptr sret(%struct.ndrange_t) %tmp, i64 0, i64 4, i64 0)
  %0 = bitcast ptr %block to ptr
  store i32 32, ptr %0, align 8
  %1 = bitcast ptr %block to ptr
  %block.align = getelementptr inbounds i8, ptr %1, i64 4
  %2 = bitcast ptr %block.align to ptr
  store i32 8, ptr %2, align 4
  %3 = bitcast ptr %block to ptr
  %block.invoke = getelementptr inbounds i8, ptr %3, i64 8
  %4 = bitcast ptr %block.invoke to ptr
  store ptr addrspace(4) null, ptr %4, align 8
  %5 = bitcast ptr %block to ptr
  %block.captured = getelementptr inbounds i8, ptr %5, i64 16
  %6 = bitcast ptr %block.captured to ptr
  store ptr addrspace(1) %out, ptr %6, align 8
  %7 = bitcast ptr %block to ptr
  %block.captured1 = getelementptr inbounds i8, ptr %7, i64 24
  %8 = bitcast ptr %block.captured1 to ptr
  store i64 %seed, ptr %8, align 8
  %9 = addrspacecast ptr %block to ptr addrspace(4)
  %10 = bitcast ptr addrspace(4) %9 to ptr addrspace(4)
  %11 = addrspacecast ptr @__parent_block_invoke_kernel to ptr addrspace(4)
  %12 = call spir_func i32 @__enqueue_kernel_basic(target("spirv.Queue") %call, i32 0, ptr %tmp, ptr addrspace(4) %11, ptr addrspace(4) %10) #0
  call spir_func void @_Z10ndrange_1Dmmm(ptr sret(%struct.ndrange_t) %tmp2, i64 0, i64 8, i64 2)
  %13 = addrspacecast ptr %first to ptr addrspace(4)
  %14 = bitcast ptr %block3 to ptr
  store i32 24, ptr %14, align 8
  %15 = bitcast ptr %block3 to ptr
  %block.align5 = getelementptr inbounds i8, ptr %15, i64 4
  %16 = bitcast ptr %block.align5 to ptr
  store i32 8, ptr %16, align 4
  %17 = bitcast ptr %block3 to ptr
  %block.invoke6 = getelementptr inbounds i8, ptr %17, i64 8
  %18 = bitcast ptr %block.invoke6 to ptr
  store ptr addrspace(4) null, ptr %18, align 8
  %19 = bitcast ptr %block3 to ptr
  %block.captured7 = getelementptr inbounds i8, ptr %19, i64 16
  %20 = bitcast ptr %block.captured7 to ptr
  store ptr addrspace(1) %out, ptr %20, align 8
  %21 = addrspacecast ptr %block3 to ptr addrspace(4)
  call void @llvm.lifetime.start.p0(ptr %block_sizes)
  %22 = bitcast ptr %block_sizes to ptr
  store i64 64, ptr %22, align 8
  %23 = getelementptr [1 x i64], ptr %block_sizes, i32 0, i32 0
  %24 = bitcast ptr addrspace(4) %21 to ptr addrspace(4)
  %25 = addrspacecast ptr @__parent_block_invoke_2_kernel to ptr addrspace(4)
  %26 = call spir_func i32 @__enqueue_kernel_events_varargs(target("spirv.Queue") %call, i32 1, ptr %tmp2, i32 0, ptr addrspace(4) null, ptr addrspace(4) %13, ptr addrspace(4) %25, ptr addrspace(4) %24, i32 1, ptr %23) #0
  call void @llvm.lifetime.end.p0(ptr %block_sizes)
  %marker.ascast = addrspacecast ptr %marker to ptr addrspace(4)
  %call8 = call spir_func i32 @_Z14enqueue_marker9ocl_queuejPU3AS4K12ocl_clkeventPU3AS4S0_(target("spirv.Queue") %call, i32 1, ptr addrspace(4) %13, ptr addrspace(4) %marker.ascast) #0
  %27 = load target("spirv.DeviceEvent"), ptr %first, align 8
  call spir_func void @_Z13release_event12ocl_clkevent(target("spirv.DeviceEvent") %27) #0
  %28 = bitcast ptr %block9 to ptr
  store i32 24, ptr %28, align 8
  %29 = bitcast ptr %block9 to ptr
  %block.align11 = getelementptr inbounds i8, ptr %29, i64 4
  %30 = bitcast ptr %block.align11 to ptr
  store i32 8, ptr %30, align 4
  %31 = bitcast ptr %block9 to ptr
  %block.invoke12 = getelementptr inbounds i8, ptr %31, i64 8
  %32 = bitcast ptr %block.invoke12 to ptr
  store ptr addrspace(4) null, ptr %32, align 8
  %33 = bitcast ptr %block9 to ptr
  %block.captured13 = getelementptr inbounds i8, ptr %33, i64 16
  %34 = bitcast ptr %block.captured13 to ptr
  store ptr addrspace(1) %out, ptr %34, align 8
  %35 = addrspacecast ptr %block9 to ptr addrspace(4)
  %36 = bitcast ptr addrspace(4) %35 to ptr addrspace(4)
  %37 = addrspacecast ptr @__parent_block_invoke_3_kernel to ptr addrspace(4)
  %38 = call spir_func i32 @__get_kernel_work_group_size_impl(ptr addrspace(4) %37, ptr addrspace(4) %36) #0
  %arrayidx = getelementptr inbounds i8, ptr addrspace(1) %out, i64 8
  %39 = bitcast ptr addrspace(1) %arrayidx to ptr addrspace(1)
  store i32 %38, ptr addrspace(1) %39, align 4
  %40 = bitcast ptr %block14 to ptr
  store i32 24, ptr %40, align 8
  %41 = bitcast ptr %block14 to ptr
  %block.align16 = getelementptr inbounds i8, ptr %41, i64 4
  %42 = bitcast ptr %block.align16 to ptr
  store i32 8, ptr %42, align 4
  %43 = bitcast ptr %block14 to ptr
  %block.invoke17 = getelementptr inbounds i8, ptr %43, i64 8
  %44 = bitcast ptr %block.invoke17 to ptr
  store ptr addrspace(4) null, ptr %44, align 8
  %45 = bitcast ptr %block14 to ptr
  %block.captured18 = getelementptr inbounds i8, ptr %45, i64 16
  %46 = bitcast ptr %block.captured18 to ptr
  store ptr addrspace(1) %out, ptr %46, align 8
  %47 = addrspacecast ptr %block14 to ptr addrspace(4)
  %48 = bitcast ptr addrspace(4) %47 to ptr addrspace(4)
  %49 = addrspacecast ptr @__parent_block_invoke_4_kernel to ptr addrspace(4)
  %50 = call spir_func i32 @__get_kernel_preferred_work_group_size_multiple_impl(ptr addrspace(4) %49, ptr addrspace(4) %48) #0
  %arrayidx19 = getelementptr inbounds i8, ptr addrspace(1) %out, i64 16
  %51 = bitcast ptr addrspace(1) %arrayidx19 to ptr addrspace(1)
  store i32 %50, ptr addrspace(1) %51, align 4
  call void @llvm.lifetime.end.p0(ptr %marker)
  call void @llvm.lifetime.end.p0(ptr %first)
  ret void
}

; Function Attrs: nounwind
declare spir_func target("spirv.Queue") @_Z17get_default_queuev() #0

; Function Attrs: nounwind
declare spir_func i32 @_Z14enqueue_marker9ocl_queuejPU3AS4K12ocl_clkeventPU3AS4S0_(target("spirv.Queue"), i32, ptr addrspace(4), ptr addrspace(4)) #0

; Function Attrs: nounwind
declare spir_func void @_Z13release_event12ocl_clkevent(target("spirv.DeviceEvent")) #0

declare spir_func void @_Z10ndrange_1Dmmm(ptr sret(%struct.ndrange_t), i64, i64, i64)

; Function Attrs: nounwind
declare spir_func i32 @__enqueue_kernel_basic(target("spirv.Queue"), i32, ptr, ptr addrspace(4), ptr addrspace(4)) #0

; Function Attrs: nounwind
declare spir_func i32 @__enqueue_kernel_events_varargs(target("spirv.Queue"), i32, ptr, i32, ptr addrspace(4), ptr addrspace(4), ptr addrspace(4), ptr addrspace(4), i32, ptr) #0

; Function Attrs: nounwind
declare spir_func i32 @__get_kernel_work_group_size_impl(ptr addrspace(4), ptr addrspace(4)) #0

; Function Attrs: nounwind
declare spir_func i32 @__get_kernel_preferred_work_group_size_multiple_impl(ptr addrspace(4), ptr addrspace(4)) #0

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { alwaysinline nounwind }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.ocl.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!3}
!spirv.Generator = !{!4}

!0 = !{i32 2, i32 2}
!1 = !{i32 3, i32 200000}
!2 = !{i32 2, i32 0}
!3 = !{}
!4 = !{i16 6, i16 14}
!5 = !{i32 1, i32 0}
!6 = !{!"none", !"none"}
!7 = !{!"int*", !"long"}
!8 = !{!"", !""}
!9 = !{!10, !3}
!10 = !{!11}
!11 = !{i32 44, i32 4}
!12 = !{i32 4}
!13 = !{!"none"}
!14 = !{!"char*"}
!15 = !{!""}
!16 = !{!17}
!17 = !{!18, !19}
!18 = !{i32 38, i32 5}
!19 = !{i32 38, i32 6}
!20 = !{i32 4, i32 3}
!21 = !{!"char*", !"int*"}
!22 = !{!17, !17}
