//! The rules that rewrite calls of intrinsics.

use ir::{FastMath, Opcode, Value};
use spirv::{ClOp, Op};

use super::builtins::{self, Builtin};
use super::rewrite::Rewriter;

/// Whether an intrinsic only informs tools. If it has a result, that is its first argument.
pub fn is_hint(name: &str) -> bool {
    const HINTS: [&str; 8] = [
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

/// The instruction for an operation that LLVM has as an intrinsic, with the suffix of its name.
fn builtin(name: &str) -> Option<(Builtin, &'static str)> {
    let core = |op, suffix| Some((Builtin::Core(op), suffix));
    let name = match name {
        "ctpop" => return core(Op::BitCount, ""),
        "fptosi.sat" => return core(Op::ConvertFToS, "_sat"),
        "fptoui.sat" => return core(Op::ConvertFToU, "_sat"),
        "fadd" => return core(Op::FAdd, ""),
        "fsub" => return core(Op::FSub, ""),
        "fmul" => return core(Op::FMul, ""),
        "fdiv" => return core(Op::FDiv, ""),
        "frem" => return core(Op::FRem, ""),
        "fptosi" => return core(Op::ConvertFToS, ""),
        "fptoui" => return core(Op::ConvertFToU, ""),
        "sitofp" => return core(Op::ConvertSToF, ""),
        "uitofp" => return core(Op::ConvertUToF, ""),
        "fptrunc" | "fpext" => return core(Op::FConvert, ""),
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
    Some((Builtin::OpenCl(ClOp::from_name(name)?), ""))
}

/// The suffix for the rounding mode among the arguments of a constrained conversion.
fn rounding(args: &[Value<'_>]) -> Option<&'static str> {
    let modes = args.iter().filter(|arg| arg.kind() == ir::ValueKind::Metadata);
    modes.filter_map(|arg| arg.to_metadata().as_string()).find_map(|mode| match &*mode {
        "round.tonearest" => Some("_rte"),
        "round.towardzero" => Some("_rtz"),
        "round.upward" => Some("_rtp"),
        "round.downward" => Some("_rtn"),
        _ => None,
    })
}

impl<'c> Rewriter<'_, 'c> {
    pub(super) fn intrinsic(
        &mut self,
        call: Value<'c>,
        name: &str,
        args: &[Value<'c>],
    ) -> Option<Value<'c>> {
        let (ty, fast) = (call.ty(), call.fast_math());
        let constrained = name.strip_prefix("experimental.constrained.");
        match constrained.unwrap_or(name) {
            "assume" if !self.omitted.assumptions => None,
            "lifetime.start" | "lifetime.end" if !self.omitted.lifetimes => None,
            "invariant.start" => Some(ty.undef()),
            _ if is_hint(name) => Some(args.first().copied().unwrap_or(call)),
            "is.constant" => Some(ty.const_int(args[0].is_constant().into())),
            "memcpy" | "memcpy.inline" => self.fill(call, args),
            "fmuladd" if !self.options.fmuladd_as_mad || constrained.is_some() => {
                let product =
                    self.builder.binary(Opcode::FMul, args[0], args[1]).set_fast_math(fast);
                Some(self.builder.binary(Opcode::FAdd, product, args[2]).set_fast_math(fast))
            }
            name => self.operation(call, name, args).map(|it| it.set_fast_math(fast)),
        }
    }

    fn operation(&mut self, call: Value<'c>, name: &str, args: &[Value<'c>]) -> Option<Value<'c>> {
        let ((mut builtin, suffix), ty) = (builtin(name)?, call.ty());
        let mut operands: Vec<_> = args.to_vec();
        operands.retain(|arg| arg.kind() != ir::ValueKind::Metadata);
        match builtin {
            Builtin::OpenCl(function) => {
                operands.truncate(function.operands().len());
                if call.fast_math().contains(FastMath::APPROXIMATE)
                    && ty.scalar() == ty.cx().float()
                {
                    builtin = ClOp::from_name(&format!("native_{function}"))
                        .map_or(builtin, Builtin::OpenCl);
                }
                for operand in operands.iter_mut().filter(|it| !it.ty().is_vector()) {
                    *operand =
                        ty.lanes().map_or(*operand, |lanes| self.builder.splat(*operand, lanes));
                }
            }
            Builtin::Core(op)
                if let Some(native) = builtins::native(op).filter(|_| suffix.is_empty()) =>
            {
                return match rounding(args) {
                    Some(mode) if operands.len() == 1 => {
                        Some(self.call(builtin, mode, ty, &operands))
                    }
                    // Arithmetic rounds to the nearest anyway.
                    None | Some("_rte") => self.native(native, ty, &operands),
                    Some(_) => None,
                };
            }
            _ => {}
        }
        Some(self.call(builtin, suffix, ty, &operands))
    }

    /// SPIR-V fills memory by copying from a variable that holds one byte over and over.
    fn fill(&mut self, call: Value<'c>, args: &[Value<'c>]) -> Option<Value<'c>> {
        let &[target, source, length, volatile] = args else { return None };
        let users = source.is(Opcode::Alloca).then(|| source.users())?;
        let &[one, other] = &users[..] else { return None };
        let store = if one == call { other } else { one };
        let is_first = store.is(Opcode::Store)
            && !store.is_volatile()
            && store.operand(1) == source
            && self.initializers.contains(&store);
        let bytes = is_first.then(|| store.operand(0))?;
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
        call.attribute(ir::Slot::Param(0), "align")
            .into_iter()
            .for_each(|it| filled.add_attribute(ir::Slot::Param(0), it));
        self.initializers.remove(&store);
        store.erase();
        Some(filled)
    }
}
