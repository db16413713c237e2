//! `__spirv_*` calls, whose arguments are an instruction's operands in the grammar's order.

use error::{Error, Kind, Result};
use ir::{FastMath, Function, Slot, Value, space};
use passes::builtins::Operation;
use spirv::{ClOp, Decoration, Expected, Extension, Id, Op, OperandKind, Version, image_operands};

use super::callees::{Instruction, Yields};
use super::infer::{Shape, Ty};
use super::instructions::untranslatable;
use super::{Emitter, Words, constants};

/// Whether the result is a condition, which a declaration may give as an integer.
fn yields_condition(op: Op) -> bool {
    (Op::Any..=Op::FUnordGreaterThanEqual).contains(&op) && op != Op::Select
        || (Op::GroupNonUniformElect..=Op::GroupNonUniformAllEqual).contains(&op)
        || matches!(op, Op::GroupNonUniformInverseBallot | Op::GroupNonUniformBallotBitExtract)
        || matches!(op, Op::GroupAll | Op::GroupAny | Op::AtomicFlagTestAndSet)
        || matches!(op, Op::IsValidEvent | Op::IsValidReserveId | Op::PtrEqual | Op::PtrNotEqual)
        || condition_operand(op) == Some(2)
}

/// The operand that is a condition, which a declaration may take as an integer.
fn condition_operand(op: Op) -> Option<usize> {
    match op {
        Op::Any | Op::All => Some(0),
        Op::GroupAll | Op::GroupAny | Op::GroupNonUniformAll | Op::GroupNonUniformAny => Some(1),
        Op::GroupNonUniformBallot => Some(1),
        _ if (Op::GroupNonUniformLogicalAnd..=Op::GroupNonUniformLogicalXor).contains(&op) => {
            Some(2)
        }
        _ if (Op::GroupLogicalAndKHR..=Op::GroupLogicalXorKHR).contains(&op) => Some(2),
        _ => None,
    }
}

/// Whether the instruction cannot take an untyped pointer.
fn needs_pointee(operation: Operation) -> bool {
    match operation {
        Operation::OpenCl(op) => (ClOp::vloadn..=ClOp::vstorea_halfn_r).contains(&op),
        Operation::Core(op) => {
            matches!(op, Op::SubgroupBlockReadINTEL | Op::SubgroupBlockWriteINTEL)
                || (Op::ReadPipe..=Op::ReservedWritePipe).contains(&op)
                || matches!(
                    op,
                    Op::CaptureEventProfilingInfo
                        | Op::GroupAsyncCopy
                        | Op::AtomicFlagTestAndSet
                        | Op::AtomicFlagClear
                )
        }
        Operation::Variable(_) => false,
    }
}

/// Whether the instruction takes a function itself, and not its address.
fn takes_function(op: Op) -> bool {
    (Op::EnqueueKernel..=Op::GetKernelPreferredWorkGroupSizeMultiple).contains(&op)
        || matches!(op, Op::GetKernelLocalSizeForSubgroupCount | Op::GetKernelMaxNumSubgroups)
        || op == Op::TaskSequenceCreateINTEL
}

fn has_arbitrary_precision(op: Op) -> bool {
    op.name().is_some_and(|name| name.starts_with("Fixed") || name.starts_with("ArbitraryFloat"))
}

impl<'c> Emitter<'_, 'c> {
    pub(super) fn call_instruction(
        &mut self,
        call: Value<'c>,
        function: Function<'c>,
        callee: &Instruction,
    ) -> Result<Option<Id>> {
        let (op, mut operands) = (self.opcode(call, callee.operation)?, Words::new());
        match (op, callee.operation) {
            (Op::SpecConstant, _) => return self.spec_constant(call).map(Some),
            (Op::FunctionCall, _) => return self.call_function(call, function).map(Some),
            (Op::ExtInst, Operation::OpenCl(number)) => {
                operands.extend(words![self.opencl, number.0])
            }
            _ => {}
        }
        self.arguments(call, callee, op, &mut operands)?;
        if op == Op::UntypedPrefetchKHR && callee.operation != Operation::Core(op) {
            self.count_bytes(call, callee, &mut operands)?;
        }
        self.extend_texels(call, callee, op, &mut operands);
        if op.grammar().is_some_and(|grammar| !grammar.has_result) {
            self.act(op, &operands);
            return Ok(None);
        }

        let id = self.result(call, callee, op, operands)?;
        if callee.saturated && !matches!(op, Op::SatConvertSToU | Op::SatConvertUToS) {
            self.decorate(id, Decoration::SaturatedConversion, &[]);
        }
        if let Some(mode) = callee.rounding {
            self.decorate(id, Decoration::FPRoundingMode, &[mode.0]);
        }
        if op == Op::ExtInst && call.ty().scalar().is_float() {
            self.fast_math(id, op, FastMath(call.fast_math().0 | excluded_classes(function)));
        }
        let Some(ty) = callee.stored_result else { return Ok(Some(id)) };
        let place = self.pointer_to(call.operand(0), ty)?;
        self.act(Op::Store, &words![place, id]);
        Ok(None)
    }

    /// The opcode that the target has for an operation. `FunctionCall` leaves it to the driver.
    fn opcode(&mut self, call: Value<'c>, operation: Operation) -> Result<Op> {
        let op = match operation {
            Operation::Core(op) => op,
            Operation::OpenCl(ClOp::fma) if self.allows(Extension::KHR_fma) => Op::FmaKHR,
            Operation::OpenCl(ClOp::prefetch) if self.allows(Extension::KHR_untyped_pointers) => {
                Op::UntypedPrefetchKHR
            }
            Operation::OpenCl(ClOp::printf) => {
                return self.check_format(call).map(|()| Op::ExtInst);
            }
            _ => return Ok(Op::ExtInst),
        };
        Ok(match op {
            Op::AtomicCompareExchangeWeak => Op::AtomicCompareExchange,
            // A call cannot pass the base type, so the chain finds it as for a typed one.
            Op::UntypedAccessChainKHR => Op::AccessChain,
            Op::UntypedInBoundsAccessChainKHR => Op::InBoundsAccessChain,
            Op::UntypedPtrAccessChainKHR => Op::PtrAccessChain,
            Op::UntypedInBoundsPtrAccessChainKHR => Op::InBoundsPtrAccessChain,
            Op::LessOrGreater if self.target.max_version >= Version::V1_5 => Op::FOrdNotEqual,
            Op::ReadPipeBlockingINTEL | Op::WritePipeBlockingINTEL
                if !self.target.permits_op(op) =>
            {
                Op::FunctionCall
            }
            _ => op,
        })
    }

    fn check_format(&mut self, call: Value<'c>) -> Result<()> {
        if call.args().next().and_then(|format| format.ty().space()) == Some(space::CONSTANT) {
            return Ok(());
        }
        let extension = Extension::EXT_relaxed_printf_string_address_space;
        if !self.allows(extension) {
            let message = format!(
                "Either {extension} extension should be allowed to translate this module, because \
                 this LLVM module contains the printf function with format string, whose address \
                 space is not equal to 2 (constant)."
            );
            return Err(Error::new(Kind::RequiresExtension, message).needing(extension.name()));
        }
        self.builder.require_extension(extension);
        Ok(())
    }

    fn arguments(
        &mut self,
        call: Value<'c>,
        callee: &Instruction,
        op: Op,
        operands: &mut Words,
    ) -> Result<()> {
        let mut expected = match callee.operation {
            Operation::OpenCl(number) => Expected::of_operands(number.operands()),
            _ => Expected::of(op, None),
        };
        let skipped = usize::from(callee.stored_result.is_some());
        for (position, arg) in call.args().enumerate().skip(skipped) {
            let kind = expected.next_kind();
            // Compatibility: these take the id of their mask.
            if kind.is_id() || matches!(op, Op::PredicatedLoadINTEL | Op::PredicatedStoreINTEL) {
                operands.push(self.argument(call, callee, op, position, arg)?.0);
                continue;
            }
            let literal = arg.as_int().ok_or_else(|| {
                untranslatable(format!("Argument {} must be a constant integer.", position + 1))
            })?;
            if kind != OperandKind::LiteralInteger {
                expected.saw(kind, literal as u32);
            }
            operands.push(literal as u32);
        }
        if !expected.is_satisfied() {
            let message = "The instruction needs more arguments.";
            return Err(Error::new(Kind::InvalidNumberOfOperands, message));
        }
        Ok(())
    }

    fn argument(
        &mut self,
        call: Value<'c>,
        callee: &Instruction,
        op: Op,
        position: usize,
        arg: Value<'c>,
    ) -> Result<Id> {
        if op == Op::CooperativeMatrixLengthKHR {
            return self.plain_id(arg.ty());
        }
        if !arg.ty().is_pointer() && op != Op::SampledImage && op != Op::VmeImageINTEL {
            let id = self.value(arg)?;
            let is_number = condition_operand(op) == Some(position) && !arg.ty().scalar().is_bool();
            return if is_number { self.is_nonzero(id, arg.ty()) } else { Ok(id) };
        }
        if let Some(function) = arg.strip_casts().as_function().filter(|_| takes_function(op)) {
            return self.function_id(function);
        }
        let wanted = match callee.yields {
            Yields::SamePointee | Yields::Pointee if position == 0 => {
                let to = match callee.yields {
                    Yields::Pointee => self.typing.type_of(call),
                    _ => self.pointee_of(call),
                };
                return self.pointer_to(arg, to);
            }
            _ => callee.wants(position, arg, &mut self.typing.arena),
        };
        // Names from before OpenCL 2.0 do not say how an image is accessed, and metadata does.
        let found = self.typing.type_of(arg);
        let mut ty = wanted.filter(|_| self.typing.arena.handle(found).is_none()).unwrap_or(found);

        // Compatibility: what these take as bytes is declared so, under untyped pointers too.
        if (Op::EnqueueKernel..=Op::GetKernelPreferredWorkGroupSizeMultiple).contains(&op)
            || op == Op::SubgroupBlockPrefetchINTEL
        {
            self.plain_id(self.cx.i8())?;
        }
        match self.typing.arena.shape(ty) {
            _ if self.is_untyped(ty) && needs_pointee(callee.operation) => {
                ty = self.typing.arena.typed(ty)
            }
            // A wide number is passed by its address.
            Shape::Pointer { to, .. } if has_arbitrary_precision(op) => {
                let pointer = self.value_as(arg, ty)?;
                return self.put(Op::Load, to, &[pointer.0]);
            }
            _ => {}
        }
        self.value_as(arg, ty)
    }

    /// The untyped prefetch counts bytes, where OpenCL's counts elements.
    fn count_bytes(
        &mut self,
        call: Value<'c>,
        callee: &Instruction,
        operands: &mut Words,
    ) -> Result<()> {
        let element = callee.wants(0, call.operand(0), &mut self.typing.arena);
        let element = element.and_then(|pointer| self.typing.arena.pointee(pointer));
        if let Some(Shape::Plain(element)) = element.map(|ty| self.typing.arena.shape(ty)) {
            let count = call.operand(1).ty();
            let size = self.value(count.const_int(self.module.size_of(element)))?;
            let ty = self.fixed(count);
            operands[1] = self.put(Op::IMul, ty, &words![operands[1], size])?.0;
        }
        Ok(())
    }

    /// Since 1.4 an image instruction can say whether its integer texels are signed.
    fn extend_texels(&self, call: Value<'c>, callee: &Instruction, op: Op, operands: &mut Words) {
        use image_operands::{SAMPLE, SIGN_EXTEND, ZERO_EXTEND};
        let (texel, position) = match op {
            Op::ImageRead | Op::ImageSampleExplicitLod => (call.ty(), 2),
            Op::ImageWrite => (call.operand(2).ty(), 3),
            _ => return,
        };
        let mask = operands.get(position).copied().unwrap_or(0);
        let applies = texel.scalar().is_int()
            && self.target.max_version >= Version::V1_4
            && mask & (SIGN_EXTEND | ZERO_EXTEND) == 0;
        // Compatibility: a multisampled read is signed unless it says otherwise.
        let is_implied = |signed| signed && mask & SAMPLE != 0;
        if let Some(signed) = callee.signed_texels.filter(|&signed| applies && !is_implied(signed))
        {
            operands.resize(operands.len().max(position + 1), 0);
            operands[position] |= if signed { SIGN_EXTEND } else { ZERO_EXTEND };
        }
    }

    fn result(
        &mut self,
        call: Value<'c>,
        callee: &Instruction,
        op: Op,
        operands: Words,
    ) -> Result<Id> {
        let ty = callee.stored_result.unwrap_or_else(|| self.typing.type_of(call));
        match op {
            Op::SpecConstantComposite => {
                let mut members =
                    call.args().skip(usize::from(callee.stored_result.is_some())).zip(&operands);
                if !members.all(|(arg, &id)| arg.is_constant() || self.computed.contains(&Id(id))) {
                    return Err(untranslatable(
                        "The members of a specialization constant must be constants.",
                    ));
                }
                let ty = self.type_id(ty)?;
                Ok(self.declare_constant(op, ty, &operands))
            }
            Op::SampledImage | Op::VmeImageINTEL => {
                let ty = self.wrapped_image(call, callee, op).unwrap_or(ty);
                self.put(op, ty, &operands)
            }
            _ if (Op::AccessChain..=Op::PtrAccessChain).contains(&op)
                || op == Op::InBoundsPtrAccessChain =>
            {
                let base = call.operand(0);
                let stated = callee.wants(0, base, &mut self.typing.arena);
                let source = stated.and_then(|pointer| self.typing.arena.pointee(pointer));
                let source = source.unwrap_or_else(|| self.pointee_of(base));
                self.chain(op, (base.ty(), source), ty, operands)
            }
            _ if yields_condition(op)
                && call.ty().scalar().int_bits().is_some_and(|bits| bits > 1) =>
            {
                let flag = self.fixed(call.ty().with_scalar(self.cx.bool()));
                let condition = self.put(op, flag, &operands)?;
                self.widen_bool(condition, call.ty(), call.ty().is_vector())
            }
            _ => self.put(op, ty, &operands),
        }
    }

    /// The type of an image with its sampler follows from the image, whatever is declared.
    fn wrapped_image(&mut self, call: Value<'c>, callee: &Instruction, op: Op) -> Option<Ty> {
        let stated = callee.wants(0, call.operand(0), &mut self.typing.arena);
        let found = self.typing.type_of(call.operand(0));
        let image =
            self.typing.arena.handle(found).or_else(|| self.typing.arena.handle(stated?))?;
        let name = format!("spirv.{op}");
        Some(self.fixed(self.cx.target_type(&name, &image.target_types(), &image.target_ints())))
    }

    fn spec_constant(&mut self, call: Value<'c>) -> Result<Id> {
        let args: Vec<_> = call.args().collect();
        let is_number =
            |value: Value<'c>| value.int_words().is_some() || value.float_bits().is_some();
        let (number, default) = match args[..] {
            [number, default] if is_number(default) => (number.as_int(), default),
            _ => (None, call),
        };
        let number = number.filter(|_| call.ty().is_bool() || default.ty() == call.ty());
        let number = number.ok_or_else(|| {
            untranslatable("A specialization constant needs a constant id and a constant default.")
        })?;
        let (op, literal) = match call.ty().is_bool() {
            true if default.is_zero() => (Op::SpecConstantFalse, Words::new()),
            true => (Op::SpecConstantTrue, Words::new()),
            false => (Op::SpecConstant, constants::scalar(default).1),
        };
        let ty = self.plain_id(call.ty())?;
        let id = self.declare(op, Some(ty), &literal);
        self.computed.insert(id);
        self.decorate(id, Decoration::SpecId, &[number as u32]);
        Ok(*self.body.newest.insert(id))
    }
}

/// The flags that follow from `nofpclass` on the result and on all floating-point parameters.
fn excluded_classes(function: Function<'_>) -> u32 {
    const NAN: u64 = 0x3;
    const INFINITE: u64 = 0x204;
    let of = |slot| function.attribute(slot, "nofpclass").map_or(0, |found| found.int());
    let result = of(Slot::Result);
    if result == 0 {
        return 0;
    }
    let floats = (0..).zip(function.params()).filter(|(_, param)| param.ty().scalar().is_float());
    let common = floats.fold(result, |common, (index, _)| common & of(Slot::Param(index)));
    let flags = [(NAN, FastMath::NO_NANS), (INFINITE, FastMath::NO_INFS)].into_iter();
    flags.filter(|(classes, _)| common & classes == *classes).map(|(_, flag)| flag.0).sum()
}
