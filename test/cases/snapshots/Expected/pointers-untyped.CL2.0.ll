target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

@codes = addrspace(2) constant [3 x i16] [i16 1, i16 -2, i16 3], align 2
@total = addrspace(1) global i32 5, align 4
@pointers.visits = internal addrspace(3) global i32 poison, align 4

; Function Attrs: nounwind
define spir_kernel void @pointers(ptr addrspace(1) align 8 captures(none) %node, ptr addrspace(1) align 8 captures(none) %copy, i32 %index) #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_type_qual !8 !kernel_arg_base_type !7 !spirv.ParameterDecorations !9 {
entry:
  %0 = load ptr addrspace(1), ptr addrspace(1) %node, align 8
  %1 = addrspacecast ptr addrspace(4) null to ptr addrspace(1)
  %2 = ptrtoint ptr addrspace(1) %0 to i64
  %3 = ptrtoint ptr addrspace(1) %1 to i64
  %tobool.not.i1 = icmp eq i64 %2, %3
  %4 = addrspacecast ptr addrspace(1) @total to ptr addrspace(4)
  %5 = addrspacecast ptr addrspace(3) @pointers.visits to ptr addrspace(4)
  br i1 %tobool.not.i1, label %__clang_ocl_kern_imp_pointers.exit, label %for.body.i.lr.ph

for.body.i.lr.ph:                                 ; preds = %entry
  %idxprom.i = sext i32 %index to i64
  %6 = bitcast ptr addrspace(2) @codes to ptr addrspace(2)
  %arrayidx.i = getelementptr inbounds i16, ptr addrspace(2) %6, i64 %idxprom.i
  %7 = load i16, ptr addrspace(2) %arrayidx.i, align 2
  br label %for.body.i

for.body.i:                                       ; preds = %for.body.i, %for.body.i.lr.ph
  %8 = phi ptr addrspace(1) [ %0, %for.body.i.lr.ph ], [ %12, %for.body.i ]
  %node.addr.0.i2 = phi ptr addrspace(1) [ %node, %for.body.i.lr.ph ], [ %15, %for.body.i ]
  %9 = bitcast ptr addrspace(1) %node.addr.0.i2 to ptr addrspace(1)
  %tags.i = getelementptr inbounds i8, ptr addrspace(1) %9, i64 12
  %10 = bitcast ptr addrspace(1) %tags.i to ptr addrspace(1)
  %arrayidx2.i = getelementptr inbounds i16, ptr addrspace(1) %10, i64 %idxprom.i
  store i16 %7, ptr addrspace(1) %arrayidx2.i, align 2
  %11 = bitcast ptr addrspace(1) %8 to ptr addrspace(1)
  %12 = load ptr addrspace(1), ptr addrspace(1) %11, align 8
  %13 = ptrtoint ptr addrspace(1) %12 to i64
  %14 = ptrtoint ptr addrspace(1) %1 to i64
  %tobool.not.i = icmp eq i64 %13, %14
  %15 = bitcast ptr addrspace(1) %8 to ptr addrspace(1)
  br i1 %tobool.not.i, label %__clang_ocl_kern_imp_pointers.exit.loopexit, label %for.body.i, !llvm.loop !13

__clang_ocl_kern_imp_pointers.exit.loopexit:      ; preds = %for.body.i
  %16 = bitcast ptr addrspace(1) %8 to ptr addrspace(1)
  br label %__clang_ocl_kern_imp_pointers.exit

__clang_ocl_kern_imp_pointers.exit:               ; preds = %__clang_ocl_kern_imp_pointers.exit.loopexit, %entry
  %node.addr.0.i.lcssa = phi ptr addrspace(1) [ %node, %entry ], [ %16, %__clang_ocl_kern_imp_pointers.exit.loopexit ]
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 8 %copy, ptr addrspace(1) align 8 %node.addr.0.i.lcssa, i64 24, i1 false)
  %tobool4.not.i = icmp eq i32 %index, 0
  %..i = select i1 %tobool4.not.i, ptr addrspace(4) %4, ptr addrspace(4) %5
  call spir_func void @bump(ptr addrspace(4) %..i) #2
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) noalias writeonly captures(none), ptr addrspace(1) noalias readonly captures(none), i64, i1 immarg) #1

; Function Attrs: noinline nounwind
define internal spir_func void @bump(ptr addrspace(4) %counter) #2 {
entry:
  %0 = load volatile i32, ptr addrspace(4) %counter, align 4
  %add = add nsw i32 %0, 1
  store volatile i32 %add, ptr addrspace(4) %counter, align 4
  ret void
}

; Function Attrs: alwaysinline nounwind
define spir_func void @__clang_ocl_kern_imp_pointers(ptr addrspace(1) align 8 captures(none) %node, ptr addrspace(1) align 8 captures(none) %copy, i32 %index) #3 {
entry:
  %0 = load ptr addrspace(1), ptr addrspace(1) %node, align 8
  %1 = addrspacecast ptr addrspace(4) null to ptr addrspace(1)
  %2 = ptrtoint ptr addrspace(1) %0 to i64
  %3 = ptrtoint ptr addrspace(1) %1 to i64
  %tobool.not10 = icmp eq i64 %2, %3
  %4 = addrspacecast ptr addrspace(1) @total to ptr addrspace(4)
  %5 = addrspacecast ptr addrspace(3) @pointers.visits to ptr addrspace(4)
  br i1 %tobool.not10, label %for.end, label %for.body.lr.ph

for.body.lr.ph:                                   ; preds = %entry
  %idxprom = sext i32 %index to i64
  %6 = bitcast ptr addrspace(2) @codes to ptr addrspace(2)
  %arrayidx = getelementptr inbounds i16, ptr addrspace(2) %6, i64 %idxprom
  %7 = load i16, ptr addrspace(2) %arrayidx, align 2
  br label %for.body

for.body:                                         ; preds = %for.body, %for.body.lr.ph
  %8 = phi ptr addrspace(1) [ %0, %for.body.lr.ph ], [ %12, %for.body ]
  %node.addr.011 = phi ptr addrspace(1) [ %node, %for.body.lr.ph ], [ %15, %for.body ]
  %9 = bitcast ptr addrspace(1) %node.addr.011 to ptr addrspace(1)
  %tags = getelementptr inbounds i8, ptr addrspace(1) %9, i64 12
  %10 = bitcast ptr addrspace(1) %tags to ptr addrspace(1)
  %arrayidx2 = getelementptr inbounds i16, ptr addrspace(1) %10, i64 %idxprom
  store i16 %7, ptr addrspace(1) %arrayidx2, align 2
  %11 = bitcast ptr addrspace(1) %8 to ptr addrspace(1)
  %12 = load ptr addrspace(1), ptr addrspace(1) %11, align 8
  %13 = ptrtoint ptr addrspace(1) %12 to i64
  %14 = ptrtoint ptr addrspace(1) %1 to i64
  %tobool.not = icmp eq i64 %13, %14
  %15 = bitcast ptr addrspace(1) %8 to ptr addrspace(1)
  br i1 %tobool.not, label %for.end.loopexit, label %for.body, !llvm.loop !15

for.end.loopexit:                                 ; preds = %for.body
  %16 = bitcast ptr addrspace(1) %8 to ptr addrspace(1)
  br label %for.end

for.end:                                          ; preds = %for.end.loopexit, %entry
  %node.addr.0.lcssa = phi ptr addrspace(1) [ %node, %entry ], [ %16, %for.end.loopexit ]
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 8 %copy, ptr addrspace(1) align 8 %node.addr.0.lcssa, i64 24, i1 false)
  %tobool4.not = icmp eq i32 %index, 0
  %. = select i1 %tobool4.not, ptr addrspace(4) %4, ptr addrspace(4) %5
  call spir_func void @bump(ptr addrspace(4) %.) #2
  ret void
}

attributes #0 = { nounwind }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { noinline nounwind }
attributes #3 = { alwaysinline nounwind }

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
!5 = !{i32 1, i32 1, i32 0}
!6 = !{!"none", !"none", !"none"}
!7 = !{!"int*", !"int*", !"int"}
!8 = !{!"", !"", !""}
!9 = !{!10, !10, !3}
!10 = !{!11, !12}
!11 = !{i32 38, i32 5}
!12 = !{i32 44, i32 8}
!13 = distinct !{!13, !14}
!14 = !{!"llvm.loop.unroll.disable"}
!15 = distinct !{!15, !14}
