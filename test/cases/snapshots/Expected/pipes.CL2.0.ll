target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define spir_kernel void @pipes(target("spirv.Pipe", 0) %in, target("spirv.Pipe", 1) %out, ptr addrspace(1) align 4 captures(none) %count) #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_type_qual !8 !kernel_arg_base_type !7 !spirv.ParameterDecorations !9 {
entry:
  %packet.i = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %packet.i)
  %0 = addrspacecast ptr %packet.i to ptr addrspace(4)
  %1 = bitcast ptr addrspace(4) %0 to ptr addrspace(4)
  %2 = call spir_func i32 @__read_pipe_2(target("spirv.Pipe", 0) %in, ptr addrspace(4) %1, i32 4, i32 4) #0
  %3 = call spir_func target("spirv.ReserveId") @__work_group_reserve_write_pipe(target("spirv.Pipe", 1) %out, i32 2, i32 4, i32 4) #3
  %call.i = call spir_func i1 @_Z19is_valid_reserve_id13ocl_reserveid(target("spirv.ReserveId") %3) #0
  br i1 %call.i, label %if.then.i, label %__clang_ocl_kern_imp_pipes.exit

if.then.i:                                        ; preds = %entry
  %4 = bitcast ptr addrspace(4) %0 to ptr addrspace(4)
  %5 = call spir_func i32 @__write_pipe_4(target("spirv.Pipe", 1) %out, target("spirv.ReserveId") %3, i32 1, ptr addrspace(4) %4, i32 4, i32 4) #0
  call spir_func void @__work_group_commit_write_pipe(target("spirv.Pipe", 1) %out, target("spirv.ReserveId") %3, i32 4, i32 4) #3
  br label %__clang_ocl_kern_imp_pipes.exit

__clang_ocl_kern_imp_pipes.exit:                  ; preds = %if.then.i, %entry
  %6 = call spir_func i32 @__get_pipe_num_packets_ro(target("spirv.Pipe", 0) %in, i32 4, i32 4) #0
  store i32 %6, ptr addrspace(1) %count, align 4
  call void @llvm.lifetime.end.p0(ptr %packet.i)
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: alwaysinline convergent nounwind
define spir_func void @__clang_ocl_kern_imp_pipes(target("spirv.Pipe", 0) %in, target("spirv.Pipe", 1) %out, ptr addrspace(1) align 4 captures(none) %count) #2 {
entry:
  %packet = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %packet)
  %0 = addrspacecast ptr %packet to ptr addrspace(4)
  %1 = bitcast ptr addrspace(4) %0 to ptr addrspace(4)
  %2 = call spir_func i32 @__read_pipe_2(target("spirv.Pipe", 0) %in, ptr addrspace(4) %1, i32 4, i32 4) #0
  %3 = call spir_func target("spirv.ReserveId") @__work_group_reserve_write_pipe(target("spirv.Pipe", 1) %out, i32 2, i32 4, i32 4) #3
  %call = call spir_func i1 @_Z19is_valid_reserve_id13ocl_reserveid(target("spirv.ReserveId") %3) #0
  br i1 %call, label %if.then, label %if.end

if.then:                                          ; preds = %entry
  %4 = bitcast ptr addrspace(4) %0 to ptr addrspace(4)
  %5 = call spir_func i32 @__write_pipe_4(target("spirv.Pipe", 1) %out, target("spirv.ReserveId") %3, i32 1, ptr addrspace(4) %4, i32 4, i32 4) #0
  call spir_func void @__work_group_commit_write_pipe(target("spirv.Pipe", 1) %out, target("spirv.ReserveId") %3, i32 4, i32 4) #3
  br label %if.end

if.end:                                           ; preds = %if.then, %entry
  %6 = call spir_func i32 @__get_pipe_num_packets_ro(target("spirv.Pipe", 0) %in, i32 4, i32 4) #0
  store i32 %6, ptr addrspace(1) %count, align 4
  call void @llvm.lifetime.end.p0(ptr %packet)
  ret void
}

; Function Attrs: nounwind
declare spir_func i32 @__read_pipe_2(target("spirv.Pipe", 0), ptr addrspace(4), i32, i32) #0

; Function Attrs: convergent nounwind
declare spir_func target("spirv.ReserveId") @__work_group_reserve_write_pipe(target("spirv.Pipe", 1), i32, i32, i32) #3

; Function Attrs: nounwind
declare spir_func i1 @_Z19is_valid_reserve_id13ocl_reserveid(target("spirv.ReserveId")) #0

; Function Attrs: nounwind
declare spir_func i32 @__write_pipe_4(target("spirv.Pipe", 1), target("spirv.ReserveId"), i32, ptr addrspace(4), i32, i32) #0

; Function Attrs: convergent nounwind
declare spir_func void @__work_group_commit_write_pipe(target("spirv.Pipe", 1), target("spirv.ReserveId"), i32, i32) #3

; Function Attrs: nounwind
declare spir_func i32 @__get_pipe_num_packets_ro(target("spirv.Pipe", 0), i32, i32) #0

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { alwaysinline convergent nounwind }
attributes #3 = { convergent nounwind }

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
!5 = !{i32 1, i32 1, i32 1}
!6 = !{!"read_only", !"write_only", !"none"}
!7 = !{!"pipe", !"pipe", !"int*"}
!8 = !{!"pipe", !"pipe", !""}
!9 = !{!3, !3, !10}
!10 = !{!11, !12}
!11 = !{i32 38, i32 5}
!12 = !{i32 44, i32 4}
