//! The intrinsics that SPIR-V has an instruction for. Legalisation has expanded the others.

use error::{Error, Kind, Result};
use ir::{FastMath, Function, Opcode, Value};
use spirv::{Capability, ClOp, Decoration, Extension, FPRoundingMode, Id, Op};

use super::body::{Destination, Outcome};
use super::{Emitter, Words};
use crate::tables::operators::{BINARY, CASTS, FLOAT_COMPARISONS};

/// The intrinsics that `OpenCL.std` has under the same name.
const SAME_NAME: [&str; 27] = [
    "acos", "asin", "atan", "atan2", "ceil", "copysign", "cos", "cosh", "exp", "exp10", "exp2",
    "fabs", "floor", "fma", "ldexp", "log", "log10", "log2", "pow", "rint", "round", "sin", "sinh",
    "sqrt", "tan", "tanh", "trunc",
];

const RENAMED: [(&str, ClOp); 12] = [
    ("nearbyint", ClOp::rint),
    ("roundeven", ClOp::rint),
    ("powi", ClOp::pown),
    ("maxnum", ClOp::fmax),
    ("minnum", ClOp::fmin),
    ("abs", ClOp::s_abs),
    ("ctlz", ClOp::clz),
    ("cttz", ClOp::ctz),
    ("sadd.sat", ClOp::s_add_sat),
    ("uadd.sat", ClOp::u_add_sat),
    ("ssub.sat", ClOp::s_sub_sat),
    ("usub.sat", ClOp::u_sub_sat),
];

/// The operations of `llvm.experimental.constrained.*` and `llvm.fpbuiltin.*` that LLVM also has
/// as instructions.
const OPCODES: [(&str, Opcode); 11] = [
    ("fadd", Opcode::FAdd),
    ("fsub", Opcode::FSub),
    ("fmul", Opcode::FMul),
    ("fdiv", Opcode::FDiv),
    ("frem", Opcode::FRem),
    ("fptoui", Opcode::FPToUI),
    ("fptosi", Opcode::FPToSI),
    ("uitofp", Opcode::UIToFP),
    ("sitofp", Opcode::SIToFP),
    ("fptrunc", Opcode::FPTrunc),
    ("fpext", Opcode::FPExt),
];

fn opencl_function(name: &str) -> Option<ClOp> {
    if SAME_NAME.contains(&name) {
        return ClOp::from_name(name);
    }
    RENAMED.iter().find(|row| row.0 == name).map(|row| row.1)
}

/// Whether a call only informs the optimiser, the profiler or the debugger.
fn has_no_effect(name: &str) -> bool {
    matches!(name, "debugtrap" | "fake.use" | "invariant.end" | "experimental.noalias.scope.decl")
        || name.starts_with("instrprof.")
        || name.starts_with("dbg.")
}

/// The metadata strings among a call's arguments.
fn string_arguments(call: Value<'_>) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
    let arguments = call.args().filter(|arg| arg.kind() == ir::ValueKind::Metadata);
    arguments.filter_map(|arg| arg.to_metadata().as_string())
}

impl<'c> Emitter<'_, 'c> {
    pub(super) fn intrinsic(
        &mut self,
        call: Value<'c>,
        function: Function<'c>,
        name: &'static str,
    ) -> Result<Option<Outcome>> {
        let has_stack = self.allows(Extension::INTEL_variable_length_array);
        let has_gather = self.allows(Extension::INTEL_masked_gather_scatter);
        match name {
            "lifetime.start" => self.lifetime(Op::LifetimeStart, call)?,
            "lifetime.end" => self.lifetime(Op::LifetimeStop, call)?,
            "memcpy" | "memcpy.inline" => self.copy_memory(call)?,
            "memset" | "memset.inline" => self.set_memory(call)?,
            "assume" if self.allows(Extension::KHR_expect_assume) => {
                let condition = self.value(call.operand(0))?;
                self.emit_void(Op::AssumeTrueKHR, &[condition.0]);
            }
            "assume" => {}
            "stackrestore" if has_stack => {
                let byte = self.typing.arena.byte();
                let saved = self.pointer_to(call.operand(0), byte)?;
                self.emit_void(Op::RestoreMemoryINTEL, &[saved.0]);
            }
            "masked.gather" if has_gather => return Ok(Some(Outcome::Defined(self.gather(call)?))),
            "masked.scatter" if has_gather => self.scatter(call)?,
            "var.annotation" | "ptr.annotation" | "annotation" => {
                return self.annotation(call, name);
            }
            // Only `invariant.end` uses the result, so that needs no id.
            "invariant.start" => {}
            _ if has_no_effect(name) => {}
            _ => {
                if let Some(outcome) = self.intrinsic_value(call, function, name)? {
                    return Ok(Some(outcome));
                }
                return Ok(Some(Outcome::Defined(self.import_intrinsic(call, function)?)));
            }
        }
        Ok(None)
    }

    /// An intrinsic with a result. Returns `None` if SPIR-V has nothing for it.
    fn intrinsic_value(
        &mut self,
        call: Value<'c>,
        function: Function<'c>,
        name: &str,
    ) -> Result<Option<Outcome>> {
        if let Some(operation) = name.strip_prefix("experimental.constrained.") {
            return self.constrained(call, operation);
        }
        if let Some(operation) = function.name().strip_prefix("llvm.fpbuiltin.") {
            return self.with_error_bound(call, operation.split('.').next().unwrap_or_default());
        }
        let permits = |op| self.target.permits_op(op);
        let id = match name {
            "fmuladd" if self.options.fmuladd_as_mad => self.opencl_call(ClOp::mad, call)?,
            "fmuladd" => self.multiply_and_add(call)?,
            "scmp" => self.compare_three_ways(call, [Op::SLessThanEqual, Op::SLessThan])?,
            "ucmp" => self.compare_three_ways(call, [Op::ULessThanEqual, Op::ULessThan])?,
            "ctpop" => self.emit_like(Op::BitCount, call, 1)?,
            "bitreverse" => self.emit_like(Op::BitReverse, call, 1)?,
            "fptosi.sat" | "fptoui.sat" => {
                let op = if name == "fptosi.sat" { Op::ConvertFToS } else { Op::ConvertFToU };
                let id = self.emit_like(op, call, 1)?;
                self.decorate(id, Decoration::SaturatedConversion, &[]);
                id
            }
            "expect" if permits(Op::ExpectKHR) => self.emit_like(Op::ExpectKHR, call, 2)?,
            "arithmetic.fence" if permits(Op::ArithmeticFenceEXT) => {
                self.emit_like(Op::ArithmeticFenceEXT, call, 1)?
            }
            "expect" | "expect.with.probability" | "arithmetic.fence" => {
                return Ok(Some(Outcome::Reused(self.value(call.operand(0))?)));
            }
            "is.constant" => {
                let is_known = call.operand(0).is_constant() && !call.operand(0).ty().is_pointer();
                return Ok(Some(Outcome::Reused(self.value(self.cx.const_bool(is_known))?)));
            }
            "stacksave" if permits(Op::SaveMemoryINTEL) => {
                self.emit_like(Op::SaveMemoryINTEL, call, 0)?
            }
            _ => match opencl_function(name) {
                Some(function) => self.opencl_call(approximation(call, function), call)?,
                None => return Ok(None),
            },
        };
        Ok(Some(Outcome::Defined(id)))
    }

    fn import_intrinsic(&mut self, call: Value<'c>, function: Function<'c>) -> Result<Id> {
        let name = function.name();
        if self.options.unknown_intrinsics.iter().any(|prefix| name.starts_with(prefix)) {
            return self.call_function(call, function);
        }
        if let Some(base @ ("stacksave" | "stackrestore")) = function.intrinsic_name() {
            let extension = Extension::INTEL_variable_length_array;
            // Compatibility: the Khronos test SPV_INTEL_variable_length_array/negative.ll expects
            // these words.
            let why = format!(
                "Translation of llvm.{base} intrinsic requires {extension} extension or \
                 -spirv-allow-unknown-intrinsics option."
            );
            return Err(Error::new(Kind::InvalidFunctionCall, why).needing(extension.name()));
        }
        Err(Error::new(Kind::InvalidFunctionCall, &*name)
            .help("if the driver has it, pass --spirv-allow-unknown-intrinsics"))
    }

    /// An instruction of `OpenCL.std`, on as many of the call's arguments as it takes.
    fn opencl_call(&mut self, function: ClOp, call: Value<'c>) -> Result<Id> {
        if function == ClOp::fma && self.allows(Extension::KHR_fma) {
            return self.float_operation(Op::FmaKHR, call, 3);
        }
        if call.args().len() < function.operands().len() {
            let message = format!("{function} needs more arguments.");
            return Err(Error::new(Kind::InvalidNumberOfOperands, message));
        }
        let mut operands = Words::from_slice(&words![self.opencl, function.0]);
        for arg in call.args().take(function.operands().len()) {
            let id = self.value(arg)?;
            // The exponent of a vector `powi` is a scalar.
            operands.push(match call.ty().lanes().filter(|_| arg.ty().is_int()) {
                Some(lanes) => self.splat(id, arg.ty(), lanes)?.0,
                None => id.0,
            });
        }
        let ty = self.fixed(call.ty());
        let id = self.emit(Op::ExtInst, ty, &operands)?;
        self.fast_math(id, Op::ExtInst, call.fast_math());
        Ok(id)
    }

    fn compare_three_ways(&mut self, call: Value<'c>, comparisons: [Op; 2]) -> Result<Id> {
        let ty = self.fixed(call.ty());
        let flag = self.fixed(call.ty().with_scalar(self.cx.bool()));
        let above = self.own_constant(call.ty(), 1)?;
        let equal = self.own_constant(call.ty(), 0)?;
        let below = self.own_constant(call.ty(), -1)?;
        let sides = self.values_in(Destination::Body, call.args())?;
        let at_most = self.emit(comparisons[0], flag, &sides)?;
        let less = self.emit(comparisons[1], flag, &sides)?;
        let not_above = self.emit(Op::Select, ty, &words![less, below, equal])?;
        self.emit(Op::Select, ty, &words![at_most, not_above, above])
    }

    /// Compatibility: each three-way comparison declares its results anew, but for `i32` 0 and 1.
    /// The Khronos test scmp.ll expects each of these constants.
    fn own_constant(&mut self, ty: ir::Type<'c>, number: i64) -> Result<Id> {
        let value = ty.scalar().const_signed(number);
        let lane_type = self.plain_id(ty.scalar())?;
        let lane = if number >= 0 && ty.scalar() == self.cx.i32() {
            self.plain_constant(value)?
        } else {
            self.declare(Op::Constant, Some(lane_type), &super::constants::scalar(value).1)
        };
        let Some(lanes) = ty.lanes() else { return Ok(lane) };
        let ty = self.plain_id(ty)?;
        Ok(self.declare(Op::ConstantComposite, Some(ty), &Words::from_elem(lane.0, lanes as usize)))
    }

    fn multiply_and_add(&mut self, call: Value<'c>) -> Result<Id> {
        let product = self.float_operation(Op::FMul, call, 2)?;
        let ty = self.fixed(call.ty());
        let addend = self.value(call.operand(2))?;
        let sum = self.emit(Op::FAdd, ty, &words![product, addend])?;
        self.fast_math(sum, Op::FAdd, call.fast_math());
        Ok(sum)
    }

    /// The instruction that a constrained or bounded operation is named after.
    fn plain_operation(&mut self, call: Value<'c>, name: &str) -> Result<Option<Outcome>> {
        let Some(&(_, opcode)) = OPCODES.iter().find(|row| row.0 == name) else { return Ok(None) };
        match (BINARY.lower(opcode), call.args().len()) {
            (Some(op), 2..) => Ok(Some(Outcome::Defined(self.float_operation(op, call, 2)?))),
            (None, 1..) if CASTS.lower(opcode).is_some() => {
                self.cast(Destination::Body, call, opcode).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// `llvm.experimental.constrained.*`, whose last arguments are strings.
    fn constrained(&mut self, call: Value<'c>, name: &str) -> Result<Option<Outcome>> {
        let outcome = match name {
            "fmuladd" => Some(Outcome::Defined(self.multiply_and_add(call)?)),
            "fcmp" | "fcmps" => {
                let text = string_arguments(call).next().unwrap_or_default();
                match FLOAT_COMPARISONS.iter().find(|(_, predicate)| predicate.name() == text) {
                    Some((_, predicate)) => Some(self.compare_floats(call, predicate)?),
                    None => None,
                }
            }
            _ => match opencl_function(name) {
                Some(function) => Some(Outcome::Defined(self.opencl_call(function, call)?)),
                None => self.plain_operation(call, name)?,
            },
        };
        let mode = string_arguments(call).find_map(|text| FPRoundingMode::from_llvm_name(&text));
        let is_division =
            matches!(name, "fdiv" | "sqrt") && self.allows(Extension::INTEL_rounded_divide_sqrt);
        let is_rounded = is_division || matches!(name, "sitofp" | "uitofp" | "fptrunc");
        if is_rounded
            && let Some(outcome) = outcome
            && let Some(mode) = mode
        {
            self.decorate(outcome.id(), Decoration::FPRoundingMode, &[mode.0]);
            if is_division {
                self.builder.require_capability(Capability::RoundedDivideSqrtINTEL);
            }
        }
        Ok(outcome)
    }

    /// `llvm.fpbuiltin.*`, which Intel's compilers add to LLVM. The bound is the call's attribute.
    fn with_error_bound(&mut self, call: Value<'c>, name: &str) -> Result<Option<Outcome>> {
        match ClOp::from_name(name) {
            Some(ClOp::sincos) if call.args().len() == 3 => {
                let ty = self.fixed(call.operand(0).ty());
                let angle = self.value(call.operand(0))?;
                let cosine = self.pointer_to(call.operand(2), ty)?;
                let sine = self.emit(
                    Op::ExtInst,
                    ty,
                    &words![self.opencl, ClOp::sincos.0, angle, cosine],
                )?;
                let place = self.pointer_to(call.operand(1), ty)?;
                self.emit_void(Op::Store, &words![place, sine]);
                Ok(Some(Outcome::Defined(sine)))
            }
            Some(function) => Ok(Some(Outcome::Defined(self.opencl_call(function, call)?))),
            None => self.plain_operation(call, name),
        }
    }
}

/// With `afn`, the native form of a function on `float`.
fn approximation(call: Value<'_>, function: ClOp) -> ClOp {
    let is_allowed =
        call.ty().scalar() == call.cx().float() && call.fast_math().contains(FastMath::APPROXIMATE);
    if !is_allowed {
        return function;
    }
    ClOp::from_name(&format!("native_{function}")).unwrap_or(function)
}
