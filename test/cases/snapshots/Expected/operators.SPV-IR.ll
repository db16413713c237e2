target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

%structtype = type { i32, i1 }

; Function Attrs: nounwind
define spir_func void @integers(i32 %a, i32 %b) #0 {
  %add = add i32 %a, %b
  %sub = sub i32 %a, %b
  %mul = mul i32 %a, %b
  %udiv = udiv i32 %a, %b
  %sdiv = sdiv i32 %a, %b
  %urem = urem i32 %a, %b
  %srem = srem i32 %a, %b
  %shl = shl i32 %a, %b
  %lshr = lshr i32 %a, %b
  %ashr = ashr i32 %a, %b
  %and = and i32 %a, %b
  %or = or i32 %a, %b
  %xor = xor i32 %a, %b
  %flags = add nuw nsw i32 %a, %b, !spirv.Decorations !6
  %eq = icmp eq i32 %a, %b
  %ne = icmp ne i32 %a, %b
  %ugt = icmp ugt i32 %a, %b
  %uge = icmp uge i32 %a, %b
  %ult = icmp ult i32 %a, %b
  %ule = icmp ule i32 %a, %b
  %sgt = icmp sgt i32 %a, %b
  %sge = icmp sge i32 %a, %b
  %slt = icmp slt i32 %a, %b
  %sle = icmp sle i32 %a, %b
  ret void
}

; Function Attrs: nounwind
define spir_func void @booleans(i1 %a, i1 %b) #0 {
  %and = and i1 %a, %b
  %or = or i1 %a, %b
  %xor = icmp ne i1 %a, %b
  %eq = icmp eq i1 %a, %b
  %ne = icmp ne i1 %a, %b
  ret void
}

; Function Attrs: nounwind
define spir_func void @floats(float %a, float %b) #0 {
  %fadd = fadd float %a, %b
  %fsub = fsub float %a, %b
  %fmul = fmul float %a, %b
  %fdiv = fdiv float %a, %b
  %frem = frem float %a, %b
  %fneg = fneg float %a
  %flags = fmul nnan nsz arcp float %a, %b, !spirv.Decorations !9
  %oeq = fcmp oeq float %a, %b
  %one = fcmp one float %a, %b
  %ogt = fcmp ogt float %a, %b
  %oge = fcmp oge float %a, %b
  %olt = fcmp olt float %a, %b
  %ole = fcmp ole float %a, %b
  %ord = fcmp ord float %a, %b
  %ueq = fcmp ueq float %a, %b
  %une = fcmp une float %a, %b
  %ugt = fcmp ugt float %a, %b
  %uge = fcmp uge float %a, %b
  %ult = fcmp ult float %a, %b
  %ule = fcmp ule float %a, %b
  %uno = fcmp uno float %a, %b
  ret void
}

; Function Attrs: nounwind
define spir_func void @casts(i32 %i, float %f, ptr addrspace(1) %p) #0 {
  %trunc = trunc i32 %i to i8
  %zext = zext i32 %i to i64
  %sext = sext i32 %i to i64
  %fptrunc = fptrunc float %f to half
  %fpext = fpext float %f to double
  %fptoui = fptoui float %f to i32
  %fptosi = fptosi float %f to i32
  %uitofp = uitofp i32 %i to float
  %sitofp = sitofp i32 %i to float
  %bitcast = bitcast i32 %i to float
  %ptrtoint = ptrtoint ptr addrspace(1) %p to i64
  %inttoptr = inttoptr i64 %zext to ptr addrspace(3)
  %addrspacecast = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  ret void
}

; Function Attrs: nounwind
define spir_func void @atomics(ptr addrspace(1) %p, i32 %v) #0 {
  %xchg = call spir_func i32 @_Z22__spirv_AtomicExchangePU3AS1iiii(ptr addrspace(1) %p, i32 0, i32 0, i32 %v) #0
  %add = call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %p, i32 0, i32 770, i32 %v) #0
  %sub = call spir_func i32 @_Z18__spirv_AtomicISubPU3AS1iiii(ptr addrspace(1) %p, i32 0, i32 772, i32 %v) #0
  %and = call spir_func i32 @_Z17__spirv_AtomicAndPU3AS1iiii(ptr addrspace(1) %p, i32 0, i32 776, i32 %v) #0
  %or = call spir_func i32 @_Z16__spirv_AtomicOrPU3AS1iiii(ptr addrspace(1) %p, i32 0, i32 784, i32 %v) #0
  %xor = call spir_func i32 @_Z17__spirv_AtomicXorPU3AS1iiii(ptr addrspace(1) %p, i32 0, i32 0, i32 %v) #0
  %max = call spir_func i32 @_Z18__spirv_AtomicSMaxPU3AS1iiii(ptr addrspace(1) %p, i32 0, i32 770, i32 %v) #0
  %min = call spir_func i32 @_Z18__spirv_AtomicSMinPU3AS1iiii(ptr addrspace(1) %p, i32 0, i32 772, i32 %v) #0
  %umax = call spir_func i32 @_Z18__spirv_AtomicUMaxPU3AS1jiij(ptr addrspace(1) %p, i32 0, i32 776, i32 %v) #0
  %umin = call spir_func i32 @_Z18__spirv_AtomicUMinPU3AS1jiij(ptr addrspace(1) %p, i32 0, i32 784, i32 %v) #0
  %cmpxchg.res = call spir_func i32 @_Z29__spirv_AtomicCompareExchangePU3AS1iiiiii(ptr addrspace(1) %p, i32 2, i32 776, i32 770, i32 7, i32 %v) #0
  %cmpxchg.success = icmp eq i32 %cmpxchg.res, %v
  %1 = insertvalue %structtype undef, i32 %cmpxchg.res, 0
  %cmpxchg = insertvalue %structtype %1, i1 %cmpxchg.success, 1
  %load = call spir_func i32 @_Z18__spirv_AtomicLoadPU3AS1iii(ptr addrspace(1) %p, i32 1, i32 770) #0
  call spir_func void @_Z19__spirv_AtomicStorePU3AS1iiii(ptr addrspace(1) %p, i32 3, i32 772, i32 %v) #0
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 0, i32 784) #0
  ret void
}

; Function Attrs: nounwind
declare spir_func i32 @_Z22__spirv_AtomicExchangePU3AS1iiii(ptr addrspace(1), i32, i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1), i32, i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z18__spirv_AtomicISubPU3AS1iiii(ptr addrspace(1), i32, i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z17__spirv_AtomicAndPU3AS1iiii(ptr addrspace(1), i32, i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z16__spirv_AtomicOrPU3AS1iiii(ptr addrspace(1), i32, i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z17__spirv_AtomicXorPU3AS1iiii(ptr addrspace(1), i32, i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z18__spirv_AtomicSMaxPU3AS1iiii(ptr addrspace(1), i32, i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z18__spirv_AtomicSMinPU3AS1iiii(ptr addrspace(1), i32, i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z18__spirv_AtomicUMaxPU3AS1jiij(ptr addrspace(1), i32, i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z18__spirv_AtomicUMinPU3AS1jiij(ptr addrspace(1), i32, i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z29__spirv_AtomicCompareExchangePU3AS1iiiiii(ptr addrspace(1), i32, i32, i32, i32, i32) #0

; Function Attrs: nounwind
declare spir_func i32 @_Z18__spirv_AtomicLoadPU3AS1iii(ptr addrspace(1), i32, i32) #0

; Function Attrs: nounwind
declare spir_func void @_Z19__spirv_AtomicStorePU3AS1iiii(ptr addrspace(1), i32, i32, i32) #0

; Function Attrs: nounwind
declare spir_func void @_Z21__spirv_MemoryBarrierii(i32, i32) #0

attributes #0 = { nounwind }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!4}
!spirv.Generator = !{!5}

!0 = !{i32 2, i32 2}
!1 = !{i32 0, i32 0}
!2 = !{i32 1, i32 2}
!3 = !{}
!4 = !{!"cl_doubles"}
!5 = !{i16 6, i16 14}
!6 = !{!7, !8}
!7 = !{i32 4469}
!8 = !{i32 4470}
!9 = !{!10}
!10 = !{i32 40, i32 13}
