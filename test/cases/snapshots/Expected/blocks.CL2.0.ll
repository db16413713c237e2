target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

%structtype = type { i32, i32, ptr addrspace(4) }
%structtype.0 = type <{ i32, i32, ptr addrspace(4), i32 }>

@__block_literal_global = internal addrspace(1) constant %structtype { i32 16, i32 8, ptr addrspace(4) null }, align 8
@twice = addrspace(1) constant ptr addrspace(4) addrspacecast (ptr addrspace(1) @__block_literal_global to ptr addrspace(4)), align 8

; Function Attrs: noinline nounwind
define internal spir_func i32 @twice_block_invoke(ptr addrspace(4) %.block_descriptor, i32 %x) #0 {
entry:
  %.block_descriptor.addr = alloca ptr addrspace(4), align 8
  %x.addr = alloca i32, align 4
  %block.addr = alloca ptr addrspace(4), align 8
  store ptr addrspace(4) %.block_descriptor, ptr %.block_descriptor.addr, align 8
  store i32 %x, ptr %x.addr, align 4
  store ptr addrspace(4) %.block_descriptor, ptr %block.addr, align 8
  %0 = load i32, ptr %x.addr, align 4
  %mul = mul nsw i32 2, %0
  ret i32 %mul
}

; Function Attrs: noinline nounwind
define spir_kernel void @blocks(ptr addrspace(1) align 4 %out, i32 %step) #0 !kernel_arg_addr_space !5 !kernel_arg_access_qual !6 !kernel_arg_type !7 !kernel_arg_type_qual !8 !kernel_arg_base_type !7 !spirv.ParameterDecorations !9 {
entry:
  %out.addr = alloca ptr addrspace(1), align 8
  %step.addr = alloca i32, align 4
  store ptr addrspace(1) %out, ptr %out.addr, align 8
  store i32 %step, ptr %step.addr, align 4
  %0 = load ptr addrspace(1), ptr %out.addr, align 8
  %1 = load i32, ptr %step.addr, align 4
  call spir_func void @__clang_ocl_kern_imp_blocks(ptr addrspace(1) align 4 %0, i32 %1) #0
  ret void
}

; Function Attrs: noinline nounwind
define spir_func void @__clang_ocl_kern_imp_blocks(ptr addrspace(1) align 4 %out, i32 %step) #0 {
entry:
  %out.addr = alloca ptr addrspace(1), align 8
  %step.addr = alloca i32, align 4
  %add = alloca ptr addrspace(4), align 8
  %block = alloca %structtype.0, align 8
  store ptr addrspace(1) %out, ptr %out.addr, align 8
  store i32 %step, ptr %step.addr, align 4
  %block.size = getelementptr inbounds %structtype.0, ptr %block, i32 0, i32 0
  store i32 20, ptr %block.size, align 8
  %block.align = getelementptr inbounds %structtype.0, ptr %block, i32 0, i32 1
  store i32 8, ptr %block.align, align 4
  %block.invoke = getelementptr inbounds %structtype.0, ptr %block, i32 0, i32 2
  store ptr addrspace(4) null, ptr %block.invoke, align 8
  %block.captured = getelementptr inbounds %structtype.0, ptr %block, i32 0, i32 3
  %0 = load i32, ptr %step.addr, align 4
  store i32 %0, ptr %block.captured, align 8
  %block.ascast = addrspacecast ptr %block to ptr addrspace(4)
  store ptr addrspace(4) %block.ascast, ptr %add, align 8
  %1 = load ptr addrspace(4), ptr %add, align 8
  %2 = addrspacecast ptr addrspace(1) @__block_literal_global to ptr addrspace(4)
  %3 = bitcast ptr addrspace(4) %2 to ptr addrspace(4)
  %call = call spir_func i32 @twice_block_invoke(ptr addrspace(4) %3, i32 3) #0
  %4 = bitcast ptr addrspace(4) %1 to ptr addrspace(4)
  %call1 = call spir_func i32 @__blocks_block_invoke(ptr addrspace(4) %4, i32 %call) #0
  %5 = load ptr addrspace(1), ptr %out.addr, align 8
  store i32 %call1, ptr addrspace(1) %5, align 4
  ret void
}

; Function Attrs: noinline nounwind
define internal spir_func i32 @__blocks_block_invoke(ptr addrspace(4) %.block_descriptor, i32 %x) #0 {
entry:
  %.block_descriptor.addr = alloca ptr addrspace(4), align 8
  %x.addr = alloca i32, align 4
  %block.addr = alloca ptr addrspace(4), align 8
  store ptr addrspace(4) %.block_descriptor, ptr %.block_descriptor.addr, align 8
  store i32 %x, ptr %x.addr, align 4
  store ptr addrspace(4) %.block_descriptor, ptr %block.addr, align 8
  %0 = load i32, ptr %x.addr, align 4
  %1 = bitcast ptr addrspace(4) %.block_descriptor to ptr addrspace(4)
  %block.capture.addr = getelementptr inbounds %structtype.0, ptr addrspace(4) %1, i32 0, i32 3
  %2 = load i32, ptr addrspace(4) %block.capture.addr, align 8
  %add = add nsw i32 %0, %2
  ret i32 %add
}

attributes #0 = { noinline nounwind }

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
!7 = !{!"int*", !"int"}
!8 = !{!"", !""}
!9 = !{!10, !3}
!10 = !{!11}
!11 = !{i32 44, i32 4}
