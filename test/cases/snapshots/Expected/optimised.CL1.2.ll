target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v24:32:32-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512-v1024:1024:1024"
target triple = "spir64-unknown-unknown"

%structtype = type { i32, i32 }
%structtype.0 = type { i32, i1 }

; Function Attrs: nounwind
define spir_func i32 @narrow(i32 %x) #0 {
  %1 = trunc i32 %x to i8
  %2 = and i8 %1, 7
  switch i8 %2, label %other [
    i8 7, label %last
  ]

last:                                             ; preds = %0
  ret i32 1

other:                                            ; preds = %0
  %3 = shl i8 %2, 5
  %4 = ashr i8 %3, 5
  %5 = sext i8 %4 to i32
  ret i32 %5
}

; Function Attrs: nounwind
define spir_func i32 @intrinsics(i32 %a, i32 %b, <4 x i32> %v) #0 {
  %1 = alloca %structtype, align 8
  %rotated = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 5)
  %swapped = call i32 @llvm.bswap.i32(i32 %rotated)
  %2 = icmp slt i32 %swapped, %b
  %least = select i1 %2, i32 %swapped, i32 %b
  %3 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %least, i32 %a)
  %4 = extractvalue { i32, i1 } %3, 0
  %5 = extractvalue { i32, i1 } %3, 1
  %6 = zext i1 %5 to i32
  %7 = insertvalue { i32, i32 } poison, i32 %4, 0
  %8 = insertvalue { i32, i32 } %7, i32 %6, 1
  store { i32, i32 } %8, ptr %1, align 4
  %9 = load %structtype, ptr %1, align 4
  %10 = extractvalue %structtype %9, 0
  %11 = extractvalue %structtype %9, 1
  %12 = icmp ne i32 %11, 0
  %13 = insertvalue %structtype.0 undef, i32 %10, 0
  %14 = insertvalue %structtype.0 %13, i1 %12, 1
  %carry = extractvalue %structtype.0 %14, 1
  %15 = extractelement <4 x i32> %v, i32 0
  %16 = extractelement <4 x i32> %v, i32 1
  %17 = extractelement <4 x i32> %v, i32 2
  %18 = extractelement <4 x i32> %v, i32 3
  %19 = icmp ugt i32 %15, %16
  %20 = select i1 %19, i32 %15, i32 %16
  %21 = icmp ugt i32 %17, %18
  %22 = select i1 %21, i32 %17, i32 %18
  %23 = icmp ugt i32 %20, %22
  %reduced = select i1 %23, i32 %20, i32 %22
  %result = select i1 %carry, i32 %reduced, i32 %least
  ret i32 %result
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.fshl.i32(i32, i32, i32) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.bswap.i32(i32) #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32) #1

; Function Attrs: nounwind
define spir_func void @transfers(ptr addrspace(1) %to, ptr addrspace(1) %from, i64 %size) #0 {
  %1 = alloca [12 x i8], align 1
  store [12 x i8] c"\07\07\07\07\07\07\07\07\07\07\07\07", ptr %1, align 1
  %2 = bitcast ptr %1 to ptr
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %to, ptr %2, i64 12, i1 false)
  %3 = icmp eq i64 %size, 0
  %4 = ptrtoint ptr addrspace(1) %from to i64
  %5 = ptrtoint ptr addrspace(1) %to to i64
  %6 = icmp ult i64 %4, %5
  br i1 %6, label %7, label %18

7:                                                ; preds = %0
  %8 = sub i64 %size, 1
  br i1 %3, label %17, label %9

9:                                                ; preds = %9, %7
  %10 = phi i64 [ 0, %7 ], [ %15, %9 ]
  %11 = sub i64 %8, %10
  %12 = getelementptr inbounds i8, ptr addrspace(1) %from, i64 %11
  %13 = load i8, ptr addrspace(1) %12, align 1
  %14 = getelementptr inbounds i8, ptr addrspace(1) %to, i64 %11
  store i8 %13, ptr addrspace(1) %14, align 1
  %15 = add i64 %10, 1
  %16 = icmp ult i64 %15, %size
  br i1 %16, label %9, label %17

17:                                               ; preds = %9, %7
  br label %18

18:                                               ; preds = %17, %0
  %19 = or i1 %3, %6
  br i1 %19, label %27, label %20

20:                                               ; preds = %20, %18
  %21 = phi i64 [ 0, %18 ], [ %25, %20 ]
  %22 = getelementptr inbounds i8, ptr addrspace(1) %from, i64 %21
  %23 = load i8, ptr addrspace(1) %22, align 1
  %24 = getelementptr inbounds i8, ptr addrspace(1) %to, i64 %21
  store i8 %23, ptr addrspace(1) %24, align 1
  %25 = add i64 %21, 1
  %26 = icmp ult i64 %25, %size
  br i1 %26, label %20, label %27

27:                                               ; preds = %20, %18
  ret void
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

attributes #0 = { nounwind }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }

!spirv.MemoryModel = !{!0}
!opencl.enable.FP_CONTRACT = !{}
!spirv.Source = !{!1}
!opencl.spir.version = !{!2}
!opencl.used.extensions = !{!3}
!opencl.used.optional.core.features = !{!3}
!spirv.Generator = !{!4}

!0 = !{i32 2, i32 2}
!1 = !{i32 0, i32 0}
!2 = !{i32 1, i32 2}
!3 = !{}
!4 = !{i16 6, i16 14}
