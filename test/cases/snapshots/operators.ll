; Each operator, comparison, cast and atomic instruction of LLVM IR.
; RUN: %{snapshot} operators SPV-IR

target triple = "spir64"

define spir_func void @integers(i32 %a, i32 %b) {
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
  %flags = add nuw nsw i32 %a, %b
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

define spir_func void @booleans(i1 %a, i1 %b) {
  %and = and i1 %a, %b
  %or = or i1 %a, %b
  %xor = xor i1 %a, %b
  %eq = icmp eq i1 %a, %b
  %ne = icmp ne i1 %a, %b
  ret void
}

define spir_func void @floats(float %a, float %b) {
  %fadd = fadd float %a, %b
  %fsub = fsub float %a, %b
  %fmul = fmul float %a, %b
  %fdiv = fdiv float %a, %b
  %frem = frem float %a, %b
  %fneg = fneg float %a
  %flags = fmul nnan nsz arcp float %a, %b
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

define spir_func void @casts(i32 %i, float %f, ptr addrspace(1) %p) {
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

define spir_func void @atomics(ptr addrspace(1) %p, i32 %v) {
  %xchg = atomicrmw xchg ptr addrspace(1) %p, i32 %v monotonic
  %add = atomicrmw add ptr addrspace(1) %p, i32 %v acquire
  %sub = atomicrmw sub ptr addrspace(1) %p, i32 %v release
  %and = atomicrmw and ptr addrspace(1) %p, i32 %v acq_rel
  %or = atomicrmw or ptr addrspace(1) %p, i32 %v seq_cst
  %xor = atomicrmw xor ptr addrspace(1) %p, i32 %v monotonic
  %max = atomicrmw max ptr addrspace(1) %p, i32 %v acquire
  %min = atomicrmw min ptr addrspace(1) %p, i32 %v release
  %umax = atomicrmw umax ptr addrspace(1) %p, i32 %v acq_rel
  %umin = atomicrmw umin ptr addrspace(1) %p, i32 %v seq_cst
  %cmpxchg = cmpxchg ptr addrspace(1) %p, i32 %v, i32 7 syncscope("workgroup") acq_rel acquire
  %load = load atomic i32, ptr addrspace(1) %p syncscope("device") acquire, align 4
  store atomic i32 %v, ptr addrspace(1) %p syncscope("subgroup") release, align 4
  fence seq_cst
  ret void
}
