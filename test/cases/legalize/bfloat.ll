; Without SPV_KHR_bfloat16, a bfloat is its bits, and every result is rounded once, to even.
; REQUIRES: opencl
; RUN: execute case %s
; RUN: llvm-spirv --round-trip %s
; LAUNCH: k
; 1 + 2^-8 is a tie, 1 + 3 * 2^-8 is one too, and the third is just over the first.
; ARG: float[3] 1.00390625 1.01171875 1.0039063692092896
; 2^24 + 2^16 + 1 is just over a tie, which a float would round to.
; ARG: int 16842753
; ARG: short[10] 16320 -> 16256 16258 16257 16257 19329 -13439 16528 -16448 1 16384
target triple = "spir64"

@table = internal addrspace(2) constant [2 x bfloat] [bfloat 2.0, bfloat 3.0]

define internal spir_func <2 x bfloat> @pair(float %a, float %b) noinline {
  %first = insertelement <2 x float> poison, float %a, i32 0
  %both = insertelement <2 x float> %first, float %b, i32 1
  %r = fptrunc <2 x float> %both to <2 x bfloat>
  ret <2 x bfloat> %r
}

define internal spir_func void @put(ptr addrspace(1) %out, i32 %index, bfloat %value) {
  %at = getelementptr bfloat, ptr addrspace(1) %out, i32 %index
  store bfloat %value, ptr addrspace(1) %at
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %floats, i32 %number, ptr addrspace(1) %out) {
  %one.and.a.half = load bfloat, ptr addrspace(1) %out
  %all = load [3 x float], ptr addrspace(1) %floats
  %a = extractvalue [3 x float] %all, 0
  %b = extractvalue [3 x float] %all, 1
  %c = extractvalue [3 x float] %all, 2
  %ties = call spir_func <2 x bfloat> @pair(float %a, float %b)
  store <2 x bfloat> %ties, ptr addrspace(1) %out, align 2
  %over = fptrunc float %c to bfloat
  call spir_func void @put(ptr addrspace(1) %out, i32 2, bfloat %over)

  %tie = fpext float %a to double
  %barely.over = fadd double %tie, 0x3D70000000000000
  %from.double = fptrunc double %barely.over to bfloat
  call spir_func void @put(ptr addrspace(1) %out, i32 3, bfloat %from.double)

  %unsigned = uitofp i32 %number to bfloat
  call spir_func void @put(ptr addrspace(1) %out, i32 4, bfloat %unsigned)
  %negative = sub i32 0, %number
  %signed = sitofp i32 %negative to bfloat
  call spir_func void @put(ptr addrspace(1) %out, i32 5, bfloat %signed)

  %index = fptosi bfloat %one.and.a.half to i32
  %entry = getelementptr bfloat, ptr addrspace(2) @table, i32 %index
  %three = load bfloat, ptr addrspace(2) %entry
  %product = fmul bfloat %three, %one.and.a.half
  call spir_func void @put(ptr addrspace(1) %out, i32 6, bfloat %product)
  %negated = fneg bfloat %one.and.a.half
  call spir_func void @put(ptr addrspace(1) %out, i32 7, bfloat %negated)
  %is.less = fcmp olt bfloat %negated, 1.0
  %flag = select i1 %is.less, bfloat 0xR0001, bfloat 0.0
  call spir_func void @put(ptr addrspace(1) %out, i32 8, bfloat %flag)
  %rounded = call bfloat @llvm.ceil.bf16(bfloat %one.and.a.half)
  call spir_func void @put(ptr addrspace(1) %out, i32 9, bfloat %rounded)
  ret void
}
