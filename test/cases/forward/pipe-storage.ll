; A field that holds the address of a pipe storage's description is an OpTypePipeStorage.
; spirv-val takes any OpConstantPipeStorage for an instruction of a function, and refuses it.
; RUN: llvm-spirv %s -o %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; CHECK: [[TYPE:%.*]] = OpTypePipeStorage
; CHECK: %Holder = OpTypeStruct [[TYPE]]
; CHECK: %kept = OpLoad [[TYPE]]
; CHECK: OpCreatePipeFromPipeStorage {{%.*}} %kept
target triple = "spir64"

%spirv.ConstantPipeStorage = type { i32, i32, i32 }
%Holder = type { ptr addrspace(1) }

@storage = addrspace(1) global %spirv.ConstantPipeStorage { i32 16, i32 16, i32 1 }
@holder = addrspace(1) global %Holder { ptr addrspace(1) @storage }

declare spir_func target("spirv.Pipe", 0) @_Z38__spirv_CreatePipeFromPipeStorage_readPU3AS1K19__spirv_PipeStorage(ptr addrspace(1))

define spir_kernel void @k() {
  %field = getelementptr %Holder, ptr addrspace(1) @holder, i32 0, i32 0
  %kept = load ptr addrspace(1), ptr addrspace(1) %field
  %pipe = call spir_func target("spirv.Pipe", 0) @_Z38__spirv_CreatePipeFromPipeStorage_readPU3AS1K19__spirv_PipeStorage(ptr addrspace(1) %kept)
  ret void
}
