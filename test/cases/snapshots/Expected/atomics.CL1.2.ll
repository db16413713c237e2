target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

; Function Attrs: nounwind
define spir_kernel void @atomics(ptr addrspace(1) align 4 %old, ptr addrspace(1) align 4 %new, ptr addrspace(3) align 4 %shared, ptr addrspace(1) align 4 %flag) #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_type_qual !8 !kernel_arg_base_type !7 !spirv.ParameterDecorations !9 {
entry:
  %expected.i = alloca i32, align 4
  %call.i = call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %old, i32 2) #0
  %call1.i = call spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1) %old, i32 -3) #0
  %add.i = add nsw i32 %call1.i, %call.i
  %call2.i = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %old, i32 4, i32 5) #0
  %add3.i = add nsw i32 %add.i, %call2.i
  %call4.i = call spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %old) #0
  %add5.i = add nsw i32 %add3.i, %call4.i
  %0 = bitcast ptr addrspace(1) %old to ptr addrspace(1)
  %arrayidx.i = getelementptr inbounds i8, ptr addrspace(1) %0, i64 4
  %1 = bitcast ptr addrspace(1) %arrayidx.i to ptr addrspace(1)
  store i32 %add5.i, ptr addrspace(1) %1, align 4
  %2 = addrspacecast ptr addrspace(1) %new to ptr addrspace(4)
  %call6.i = atomicrmw umax ptr addrspace(4) %2, i32 6 syncscope("workgroup") acquire, align 4
  %3 = bitcast ptr addrspace(1) %old to ptr addrspace(1)
  %arrayidx7.i = getelementptr inbounds i8, ptr addrspace(1) %3, i64 8
  %4 = bitcast ptr addrspace(1) %arrayidx7.i to ptr addrspace(1)
  store i32 %call6.i, ptr addrspace(1) %4, align 4
  %5 = addrspacecast ptr addrspace(3) %shared to ptr addrspace(4)
  store atomic i32 7, ptr addrspace(4) %5 syncscope("device") release, align 4
  call spir_func void @_Z7barrierj(i32 1) #3
  call void @llvm.lifetime.start.p0(ptr %expected.i)
  store i32 8, ptr %expected.i, align 4
  %expected.ascast.i = addrspacecast ptr %expected.i to ptr addrspace(4)
  %exp = load i32, ptr addrspace(4) %expected.ascast.i, align 4
  %6 = cmpxchg ptr addrspace(4) %5, i32 %exp, i32 9 syncscope("device") seq_cst seq_cst, align 4
  %7 = extractvalue { i32, i1 } %6, 0
  store i32 %7, ptr addrspace(4) %expected.ascast.i, align 4
  %call8.i = icmp eq i32 %7, %exp
  %conv.i = select i1 %call8.i, i32 1, i32 0
  %8 = bitcast ptr addrspace(1) %old to ptr addrspace(1)
  %arrayidx9.i = getelementptr inbounds i8, ptr addrspace(1) %8, i64 12
  %9 = bitcast ptr addrspace(1) %arrayidx9.i to ptr addrspace(1)
  store i32 %conv.i, ptr addrspace(1) %9, align 4
  call spir_func void @_Z9mem_fencej(i32 2) #0
  %10 = addrspacecast ptr addrspace(1) %flag to ptr addrspace(4)
  %11 = atomicrmw xchg ptr addrspace(4) %10, i32 1 syncscope("device") seq_cst, align 4
  %call10.i = trunc i32 %11 to i1
  %conv11.i = select i1 %call10.i, i32 1, i32 0
  %12 = bitcast ptr addrspace(1) %old to ptr addrspace(1)
  %arrayidx12.i = getelementptr inbounds i8, ptr addrspace(1) %12, i64 16
  %13 = bitcast ptr addrspace(1) %arrayidx12.i to ptr addrspace(1)
  store i32 %conv11.i, ptr addrspace(1) %13, align 4
  call void @llvm.lifetime.end.p0(ptr %expected.i)
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: alwaysinline convergent nounwind
define spir_func void @__clang_ocl_kern_imp_atomics(ptr addrspace(1) align 4 %old, ptr addrspace(1) align 4 %new, ptr addrspace(3) align 4 %shared, ptr addrspace(1) align 4 %flag) #2 {
entry:
  %expected = alloca i32, align 4
  %call = call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %old, i32 2) #0
  %call1 = call spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1) %old, i32 -3) #0
  %add = add nsw i32 %call1, %call
  %call2 = call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %old, i32 4, i32 5) #0
  %add3 = add nsw i32 %add, %call2
  %call4 = call spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %old) #0
  %add5 = add nsw i32 %add3, %call4
  %0 = bitcast ptr addrspace(1) %old to ptr addrspace(1)
  %arrayidx = getelementptr inbounds i8, ptr addrspace(1) %0, i64 4
  %1 = bitcast ptr addrspace(1) %arrayidx to ptr addrspace(1)
  store i32 %add5, ptr addrspace(1) %1, align 4
  %2 = addrspacecast ptr addrspace(1) %new to ptr addrspace(4)
  %call6 = atomicrmw umax ptr addrspace(4) %2, i32 6 syncscope("workgroup") acquire, align 4
  %3 = bitcast ptr addrspace(1) %old to ptr addrspace(1)
  %arrayidx7 = getelementptr inbounds i8, ptr addrspace(1) %3, i64 8
  %4 = bitcast ptr addrspace(1) %arrayidx7 to ptr addrspace(1)
  store i32 %call6, ptr addrspace(1) %4, align 4
  %5 = addrspacecast ptr addrspace(3) %shared to ptr addrspace(4)
  store atomic i32 7, ptr addrspace(4) %5 syncscope("device") release, align 4
  call spir_func void @_Z7barrierj(i32 1) #3
  call void @llvm.lifetime.start.p0(ptr %expected)
  store i32 8, ptr %expected, align 4
  %expected.ascast = addrspacecast ptr %expected to ptr addrspace(4)
  %exp = load i32, ptr addrspace(4) %expected.ascast, align 4
  %6 = cmpxchg ptr addrspace(4) %5, i32 %exp, i32 9 syncscope("device") seq_cst seq_cst, align 4
  %7 = extractvalue { i32, i1 } %6, 0
  store i32 %7, ptr addrspace(4) %expected.ascast, align 4
  %call8 = icmp eq i32 %7, %exp
  %conv = select i1 %call8, i32 1, i32 0
  %8 = bitcast ptr addrspace(1) %old to ptr addrspace(1)
  %arrayidx9 = getelementptr inbounds i8, ptr addrspace(1) %8, i64 12
  %9 = bitcast ptr addrspace(1) %arrayidx9 to ptr addrspace(1)
  store i32 %conv, ptr addrspace(1) %9, align 4
  call spir_func void @_Z9mem_fencej(i32 2) #0
  %10 = addrspacecast ptr addrspace(1) %flag to ptr addrspace(4)
  %11 = atomicrmw xchg ptr addrspace(4) %10, i32 1 syncscope("device") seq_cst, align 4
  %call10 = trunc i32 %11 to i1
  %conv11 = select i1 %call10, i32 1, i32 0
  %12 = bitcast ptr addrspace(1) %old to ptr addrspace(1)
  %arrayidx12 = getelementptr inbounds i8, ptr addrspace(1) %12, i64 16
  %13 = bitcast ptr addrspace(1) %arrayidx12 to ptr addrspace(1)
  store i32 %conv11, ptr addrspace(1) %13, align 4
  call void @llvm.lifetime.end.p0(ptr %expected)
  ret void
}

; Function Attrs: nounwind
declare spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1), i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1), i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1)) #0

; Function Attrs: convergent nounwind
declare spir_func void @_Z7barrierj(i32) #3

; Function Attrs: nounwind
declare spir_func void @_Z9mem_fencej(i32) #0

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
!5 = !{i32 1, i32 1, i32 3, i32 1}
!6 = !{!"none", !"none", !"none", !"none"}
!7 = !{!"int*", !"int*", !"int*", !"int*"}
!8 = !{!"", !"", !"", !""}
!9 = !{!10, !10, !10, !10}
!10 = !{!11}
!11 = !{i32 44, i32 4}
