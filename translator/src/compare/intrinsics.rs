//! The rules that rewrite calls of intrinsics.

use ir::{FastMath, IntPredicate, Opcode, Type, Value};
use passes::spirv_call::{Call, Operation};
use spirv::{ClOp, Decoration, Extension, FPRoundingMode, Op};

use super::builtins;
use super::rewrite::Rewriter;
use crate::tables::metadata::SPEC_INITIALIZER;

/// Whether an intrinsic only informs tools. If it has a result, that is its first argument.
pub fn is_hint(name: &str) -> bool {
    const HINTS: [&str; 9] = [
        "debugtrap",
        "expect",
        "invariant.",
        "fake.use",
        "experimental.noalias.scope.decl",
        "instrprof.",
        "lifetime.",
        "assume",
        "arithmetic.fence",
    ];
    name.ends_with("annotation") || HINTS.iter().any(|start| name.starts_with(start))
}

/// What SPIR-V has for an intrinsic, whose name comes without `llvm.` and without its types.
fn operation_for(name: &str) -> Option<Operation> {
    let name = match name {
        "ctpop" => return Some(Op::BitCount.into()),

        "fadd" => return Some(Op::FAdd.into()),
        "fsub" => return Some(Op::FSub.into()),
        "fmul" => return Some(Op::FMul.into()),
        "fdiv" => return Some(Op::FDiv.into()),
        "frem" => return Some(Op::FRem.into()),
        "fptosi" | "fptosi.sat" => return Some(Op::ConvertFToS.into()),
        "fptoui" | "fptoui.sat" => return Some(Op::ConvertFToU.into()),
        "sitofp" => return Some(Op::ConvertSToF.into()),
        "uitofp" => return Some(Op::ConvertUToF.into()),
        "fptrunc" | "fpext" => return Some(Op::FConvert.into()),
        "abs" => "s_abs",
        "ctlz" => "clz",
        "cttz" => "ctz",
        "nearbyint" | "roundeven" => "rint",
        "powi" => "pown",
        "fmuladd" => "mad",
        "maxnum" => "fmax",
        "minnum" => "fmin",
        "sadd.sat" => "s_add_sat",
        "uadd.sat" => "u_add_sat",
        "ssub.sat" => "s_sub_sat",
        "usub.sat" => "u_sub_sat",
        // These have the names of OpenCL functions that take other arguments.
        "frexp" | "modf" | "sincos" | "prefetch" => return None,
        same => same,
    };
    ClOp::from_name(name).map(Operation::OpenCl)
}

/// The rounding mode among the arguments of a constrained intrinsic.
fn rounding(args: &[Value<'_>]) -> Option<FPRoundingMode> {
    let metadata = args.iter().filter(|arg| arg.kind() == ir::ValueKind::Metadata);
    let mut strings = metadata.filter_map(|arg| arg.to_metadata().as_string());
    strings.find_map(|name| FPRoundingMode::from_llvm_name(&name))
}

impl<'c> Rewriter<'_, 'c> {
    pub(super) fn intrinsic(
        &mut self,
        call: Value<'c>,
        name: &str,
        args: &[Value<'c>],
    ) -> Option<Value<'c>> {
        let ty = call.ty();
        let fast = call.fast_math();
        let constrained = name.strip_prefix("experimental.constrained.");
        match constrained.unwrap_or(name) {
            "assume" if !self.omitted.assumptions => None,
            name @ ("lifetime.start" | "lifetime.end") if !self.omitted.lifetimes => {
                self.unsized_lifetime(name == "lifetime.start", args)
            }
            "invariant.start" => Some(ty.undef()),
            _ if is_hint(name) => Some(args.first().copied().unwrap_or(call)),
            "is.constant" => Some(ty.const_int(args[0].is_constant().into())),
            "memcpy" | "memcpy.inline" => self.memset(call, args),
            "scmp" => Some(self.three_ways(ty, args, IntPredicate::Sle, IntPredicate::Slt)),
            "ucmp" => Some(self.three_ways(ty, args, IntPredicate::Ule, IntPredicate::Ult)),
            name @ ("fdiv" | "sqrt") if let Some(mode) = self.stated_rounding(args) => {
                let operands = if name == "fdiv" { &args[..2] } else { &args[..1] };
                self.builder.set_folding(false);
                let inst = self.operation(call, name, operands);
                self.builder.set_folding(true);
                let cx = call.cx();
                let decoration = cx.int_node(&[Decoration::FPRoundingMode.0, mode.0]);
                inst?.set_metadata("spirv.Decorations", cx.node(&[decoration]));
                Some(inst?.set_fast_math(fast))
            }
            "fmuladd" if !self.options.fmuladd_as_mad || constrained.is_some() => {
                let product =
                    self.builder.binary(Opcode::FMul, args[0], args[1]).set_fast_math(fast);
                Some(self.builder.binary(Opcode::FAdd, product, args[2]).set_fast_math(fast))
            }
            name => self.operation(call, name, args).map(|inst| inst.set_fast_math(fast)),
        }
    }

    /// Before LLVM 22 a marker has a size, which says nothing if it is that of the whole variable.
    fn unsized_lifetime(&self, starts: bool, args: &[Value<'c>]) -> Option<Value<'c>> {
        let &[size, variable] = args else { return None };
        let is_single = variable.is(Opcode::Alloca) && variable.operand(0).as_int() == Some(1);
        let is_whole =
            is_single && size.as_int() == Some(self.module.size_of(variable.allocated_type()));
        is_whole.then(|| self.module.mark_lifetime(&self.builder, starts, variable))
    }

    fn three_ways(
        &self,
        ty: Type<'c>,
        sides: &[Value<'c>],
        at_most: IntPredicate,
        less: IntPredicate,
    ) -> Value<'c> {
        let builder = &self.builder;
        let [at_most, less] = [at_most, less].map(|test| builder.icmp(test, sides[0], sides[1]));
        builder.select(at_most, builder.resize(less, ty, true), ty.const_int(1))
    }

    /// The rounding that SPIR-V must state of a constrained division or root. Only an extension
    /// states the default one.
    fn stated_rounding(&self, args: &[Value<'c>]) -> Option<FPRoundingMode> {
        let states_all = self.options.extensions.contains(Extension::INTEL_rounded_divide_sqrt);
        rounding(args).filter(|&mode| states_all || mode != FPRoundingMode::RTE)
    }

    /// The SPIR-V call or the LLVM instruction for an intrinsic that computes something.
    pub(super) fn operation(
        &self,
        call: Value<'c>,
        name: &str,
        args: &[Value<'c>],
    ) -> Option<Value<'c>> {
        let operation = operation_for(name)?;
        let ty = call.ty();
        let mut operands = args.to_vec();
        operands.retain(|arg| arg.kind() != ir::ValueKind::Metadata);
        if let Operation::OpenCl(op) = operation {
            return Some(self.opencl_call(call, op, operands));
        }
        let mut spirv_call = Call::of_values(operation, ty, &operands);
        if name.ends_with(".sat") {
            spirv_call.saturated = true;
        } else if let Operation::Core(op) = operation
            && let Some(native) = builtins::native(op)
        {
            let is_conversion = operands.len() == 1;
            match rounding(args) {
                Some(mode) if is_conversion => spirv_call.rounding = Some(mode),
                // Plain arithmetic rounds to the nearest anyway.
                None | Some(FPRoundingMode::RTE) => return self.native(native, ty, &operands),
                Some(_) => return None,
            }
        }
        Some(self.declarations.write(&self.builder, spirv_call))
    }

    /// The instruction of `OpenCL.std` for an intrinsic. It takes no flags such as that of
    /// `llvm.ctlz`, and no scalar beside a vector; with `afn` it is the `native_` one.
    fn opencl_call(
        &self,
        call: Value<'c>,
        mut op: ClOp,
        mut operands: Vec<Value<'c>>,
    ) -> Value<'c> {
        let ty = call.ty();
        operands.truncate(op.operands().len());
        if call.fast_math().contains(FastMath::APPROXIMATE) && ty.scalar() == ty.cx().float() {
            op = ClOp::from_name(&format!("native_{op}")).unwrap_or(op);
        }
        if let Some(lanes) = ty.lanes() {
            for operand in operands.iter_mut().filter(|operand| !operand.ty().is_vector()) {
                *operand = self.builder.splat(*operand, lanes);
            }
        }
        self.call(op, ty, &operands)
    }

    /// SPIR-V has no `memset`, and copies from a variable or a constant that holds one byte over
    /// and over. This turns such a copy back into the `memset`:
    ///
    /// ```llvm
    /// store [4 x i8] c"\07\07\07\07", ptr %bytes
    /// call void @llvm.memcpy(ptr %target, ptr %bytes, i32 4, i1 false)
    /// ```
    fn memset(&mut self, call: Value<'c>, args: &[Value<'c>]) -> Option<Value<'c>> {
        let &[target, source, length, volatile] = args else { return None };
        let store = self.only_store_to(source, call);
        let bytes = store.map(|store| store.operand(0)).or_else(|| fixed_contents(source))?;
        let byte = match bytes.as_bytes() {
            Some(all @ [first, ..]) if all.iter().all(|byte| byte == first) => *first,
            _ if bytes.is_zero() => 0,
            _ => return None,
        };
        if length.as_int()? > self.module.store_size_of(bytes.ty()) {
            return None;
        }
        let memset = self.module.intrinsic("llvm.memset", &[target.ty(), length.ty()]);
        let byte = call.cx().i8().const_int(byte.into());
        let filled = self.builder.call(memset, &[target, byte, length, volatile]);
        if let Some(alignment) = call.attribute(ir::Slot::Param(0), "align") {
            filled.add_attribute(ir::Slot::Param(0), alignment);
        }
        if let Some(store) = store {
            self.initializers.remove(&store);
            store.erase();
        }
        Some(filled)
    }

    /// The store of a constant that, with `copy`, is all that uses a variable.
    fn only_store_to(&self, variable: Value<'c>, copy: Value<'c>) -> Option<Value<'c>> {
        if !variable.is(Opcode::Alloca) {
            return None;
        }
        let &[one, other] = &variable.users()[..] else { return None };
        let store = if one == copy { other } else { one };
        let initializes = store.is(Opcode::Store)
            && self.initializers.contains(&store)
            && !store.is_volatile()
            && store.operand(1) == variable;
        initializes.then_some(store)
    }
}

/// What a constant holds that nothing outside the module can replace.
fn fixed_contents(pointer: Value<'_>) -> Option<Value<'_>> {
    let global = pointer.strip_casts().as_global()?;
    let is_specialized = global.metadata(SPEC_INITIALIZER).is_some();
    let is_fixed = global.is_read_only() && global.linkage().is_local() && !is_specialized;
    global.initializer().filter(|_| is_fixed)
}
