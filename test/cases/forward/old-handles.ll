; Typed-pointer IR has handles as pointers, and samplers as integers. Metadata and mangled names
; recover them, through allocas and calls, used or not.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
target triple = "spir64"

; CHECK-DAG: [[READ:%[^ ]+]] = OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly
; CHECK-DAG: [[WRITE:%[^ ]+]] = OpTypeImage %void 3D 0 0 0 0 Unknown WriteOnly
; CHECK-DAG: [[SAMPLER:%[^ ]+]] = OpTypeSampler
; CHECK-DAG: [[PIPE:%[^ ]+]] = OpTypePipe ReadOnly
; CHECK-DAG: OpTypeFunction %void [[READ]] [[WRITE]] [[SAMPLER]] [[PIPE]]
; CHECK-DAG: OpTypeFunction %v4float [[READ]] [[SAMPLER]]
; CHECK-DAG: OpConstantSampler [[SAMPLER]] Repeat 1 Linear
%opencl.image2d_ro_t = type opaque
%opencl.image3d_wo_t = type opaque
%opencl.pipe_ro_t = type opaque

declare <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(%opencl.image2d_ro_t addrspace(1)*, i32, <2 x float>)

define spir_func <4 x float> @sample(%opencl.image2d_ro_t addrspace(1)* %image, i32 %sampler) {
  %slot = alloca i32
  store i32 %sampler, i32* %slot
  %again = load i32, i32* %slot
  %texel = call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(%opencl.image2d_ro_t addrspace(1)* %image, i32 %again, <2 x float> zeroinitializer)
  ret <4 x float> %texel
}

define spir_kernel void @k(%opencl.image2d_ro_t addrspace(1)* %in, %opencl.image3d_wo_t addrspace(1)* %unused, i32 %sampler, %opencl.pipe_ro_t addrspace(1)* %pipe)
    !kernel_arg_access_qual !0 !kernel_arg_base_type !1 !kernel_arg_type_qual !2 {
  call spir_func <4 x float> @sample(%opencl.image2d_ro_t addrspace(1)* %in, i32 %sampler)
  call spir_func <4 x float> @sample(%opencl.image2d_ro_t addrspace(1)* %in, i32 39)
  ret void
}

!0 = !{!"read_only", !"write_only", !"none", !"read_only"}
!1 = !{!"image2d_t", !"image3d_t", !"sampler_t", !"int"}
!2 = !{!"", !"", !"", !"pipe"}
