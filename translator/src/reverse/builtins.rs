//! The instructions that become calls of built-in functions. The catalog spells the call; here
//! the operands get their values, and the pointee types that LLVM no longer has.

use std::iter::successors;

use error::Result;
use ir::{Builder, Function, Value};
use passes::builtins::{Arg, Call, Operation, mangle};
use smallvec::{SmallVec, smallvec};
use spirv::{ClOp, Decoration, FPRoundingMode, Op, Operand, Target};

use super::calls::Arguments;
use super::instructions::Step;
use super::types::is_untyped_chain;
use super::values::Entity;
use super::{Reverse, ensure, first, invalid, unimplemented};

/// An operation, its result type, and the type of each operand or the value of each literal.
pub type Overload = SmallVec<[u32; 8]>;

/// How many casts, or arrays, are looked through to guess a pointee.
const MAX_TRACED: usize = 8;

/// The core instructions that only shaders have.
const GRAPHICS: [(Op, Op); 11] = [
    (Op::ImageTexelPointer, Op::ImageTexelPointer),
    (Op::ArrayLength, Op::ArrayLength),
    (Op::ImageSampleImplicitLod, Op::ImageSampleImplicitLod),
    (Op::ImageSampleDrefImplicitLod, Op::ImageDrefGather),
    (Op::ImageQueryLod, Op::ImageQueryLod),
    (Op::QuantizeToF16, Op::QuantizeToF16),
    (Op::DPdx, Op::EndStreamPrimitive),
    (Op::Kill, Op::Kill),
    (Op::ImageSparseSampleImplicitLod, Op::ImageSparseTexelsResident),
    (Op::ImageSparseRead, Op::ImageSparseRead),
    (Op::TerminateInvocation, Op::TerminateInvocation),
];

impl<'m, 'c> Reverse<'m, 'c> {
    /// Arithmetic on the same types calls the same function, so the catalog spells it only once.
    pub(super) fn builtin(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let Some((overload, args)) = self.overload(step) else { return self.spell_call(step) };
        if let Some(&callee) = self.overloads.get(&overload) {
            return Ok(call_again(&self.builder, callee, &args));
        }
        let value = self.spell_call(step)?;
        self.overloads.extend(reusable_callee(value, &args).map(|callee| (overload, callee)));
        Ok(value)
    }

    /// The overload and the arguments of an instruction whose function depends on no value.
    fn overload(&self, step: &Step<'m, 'c>) -> Option<(Overload, Arguments<'c>)> {
        let is_plain = || self.outline.decorations(step.id).is_empty();
        let (mut overload, operands, kinds) = match (step.op, step.args) {
            (Op::ExtInst, [_, number, rest @ ..])
                if *number != ClOp::prefetch.0 && rest.len() <= 4 =>
            {
                (smallvec![step.op.0, *number], rest, ClOp(*number).operands())
            }
            (op, args @ [_]) if (Op::ConvertFToU..=Op::FConvert).contains(&op) && is_plain() => {
                (smallvec![op.0], args, &[][..])
            }
            _ => return None,
        };
        Overload::push(&mut overload, step.type_id());
        let mut args = Arguments::new();
        for (position, &word) in operands.iter().enumerate() {
            let is_id = kinds.get(position).or(kinds.last()).is_none_or(|kind| kind.0.is_id());
            overload.push(if is_id { self.type_id(word)? } else { word });
            args.push(if is_id { self.known(word)? } else { self.cx.const_i32(word) });
        }
        Some((overload, args))
    }

    fn spell_call(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let (operation, skipped) = match (step.op, step.args) {
            (Op::ExtInst, &[_, number, ..]) => (Operation::OpenCl(ClOp(number)), 2),
            // The base type of an untyped access chain is left to the spelling of its base.
            (op, _) => (
                Operation::Core(op),
                usize::from(step.is_constant()) + usize::from(is_untyped_chain(op)),
            ),
        };
        check(operation)?;
        ensure(step.ty.is_sized() || step.ty.is_void(), "the result must have a size")?;
        let mut operands = SmallVec::<[Operand<'m>; 12]>::new();
        self.index.for_each_operand(step.inst, |operand| operands.push(operand));
        let mut args = Vec::with_capacity(operands.len());
        for (position, operand) in operands.iter().enumerate().skip(skipped) {
            let word = operand.words[0];
            args.push(match operand.kind.is_id() || self.is_mask_constant(step, position) {
                true => self.builtin_argument(step, word)?,
                false => self.cx.const_i32(word).into(),
            });
        }
        let mut call = Call::new(operation, args, step.ty);
        if step.id != 0 {
            call.result_spelling = self.spelling(step.type_id())?;
        }
        call.saturated = self.outline.has(step.id, Decoration::SaturatedConversion);
        // On other instructions the mode is only listed with their decorations.
        if (Op::ConvertFToU..=Op::SatConvertUToS).contains(&step.op) {
            call.rounding =
                self.outline.literal(step.id, Decoration::FPRoundingMode).map(FPRoundingMode);
        }
        self.raiser.raise(&self.builder, call)
    }

    /// Producers differ on whether a predicated access ends in a mask or in the id of one.
    fn is_mask_constant(&self, step: &Step<'m, 'c>, position: usize) -> bool {
        matches!(step.op, Op::PredicatedLoadINTEL | Op::PredicatedStoreINTEL)
            && (position, step.args.len()) == (3, 4)
            && self.def(step.args[3]).is_ok_and(|def| def.op() == Op::Constant)
    }

    fn builtin_argument(&mut self, step: &Step<'m, 'c>, id: u32) -> Result<Arg<'c>> {
        if let Entity::Function(_) = self.entity(id) {
            let value = *self.function(id)?;
            let spelling = match self.type_id(id).filter(|_| step.op == Op::TaskSequenceCreateINTEL)
            {
                Some(result) => {
                    self.spelling(result)?.pointer(value.ty().space().unwrap_or_default())
                }
                None => mangle::Type::Block,
            };
            return Ok(Arg { value, spelling });
        }
        // A call cannot take a type, so it takes a value of the type.
        if step.op == Op::CooperativeMatrixLengthKHR
            && self.def(id)?.op() == Op::TypeCooperativeMatrixKHR
        {
            return Ok(self.ty(id)?.zero().into());
        }
        let mut arg = self.argument(id)?;
        if let mangle::Type::Pointer { to, .. } = &mut arg.spelling
            && **to == mangle::Type::Void
            && !self.fixes_pointee(step, id)
            && let Some(pointee) = self.traced_pointee(id)
        {
            **to = self.spelling(pointee)?;
        }
        Ok(arg)
    }

    /// Whether the instruction itself says what an untyped pointer points to.
    fn fixes_pointee(&self, step: &Step<'m, 'c>, pointer: u32) -> bool {
        let is_literal = |pair: &[u32]| {
            pair[1] == pointer && matches!(self.entity(pair[0]), Entity::Function(_))
        };
        match step.op {
            Op::ExtInst => step.args[1] != ClOp::prefetch.0,
            op => {
                op.name().is_some_and(|name| name.starts_with("Atomic"))
                    || step.args.windows(2).take(MAX_TRACED).any(is_literal)
            }
        }
    }

    /// The element that an untyped pointer points to, by what made it before any casts.
    fn traced_pointee(&self, pointer: u32) -> Option<u32> {
        let inner =
            |id, ops: &[Op]| self.def(id).ok().filter(|def| ops.contains(&def.op()))?.operand(0);
        let casts =
            [Op::Bitcast, Op::PtrCastToGeneric, Op::GenericCastToPtr, Op::GenericCastToPtrExplicit];
        let pointee = successors(Some(pointer), |&id| inner(id, &casts))
            .take(MAX_TRACED)
            .find_map(|id| self.pointee(id));
        successors(pointee, |&ty| inner(ty, &[Op::TypeArray])).take(MAX_TRACED).last()
    }

    /// An operand with its spelling. An untyped pointer points to void.
    pub(super) fn argument(&mut self, id: u32) -> Result<Arg<'c>> {
        let value = self.value(id)?;
        ensure(value.ty().is_sized(), "an operand must have a size")?;
        let ty = self.type_id(id).ok_or_else(|| invalid("an operand must have a type"))?;
        Ok(Arg { value, spelling: self.spelling(ty)? })
    }

    /// The image in a sampled image.
    pub(super) fn image(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        match self.def(first::<1>(step.args)?[0])? {
            def if def.op() == Op::SampledImage => self.value(first::<1>(def.operands())?[0]),
            _ => self.builtin(step),
        }
    }
}

/// The function that gave a value, if it took these arguments in order, or the first of them.
pub fn reusable_callee<'c>(value: Value<'c>, args: &[Value<'c>]) -> Option<Function<'c>> {
    let callee = value.called_function()?;
    let are_distinct = (1..args.len()).all(|end| !args[..end].contains(&args[end]));
    (are_distinct && value.args().eq(args.iter().copied().take(value.args().len())))
        .then_some(callee)
}

/// Calls such a function again.
pub fn call_again<'c>(
    builder: &Builder<'c>,
    callee: Function<'c>,
    args: &[Value<'c>],
) -> Value<'c> {
    let call = builder.call(callee, &args[..callee.params().len()]);
    call.copy_attributes(*callee);
    call
}

/// Refuses what OpenCL does not have.
fn check(operation: Operation) -> Result<()> {
    match operation {
        Operation::OpenCl(op) => ensure(op.name().is_some(), "OpenCL.std has no such instruction"),
        Operation::Variable(_) => Ok(()),
        Operation::Core(op) => {
            let is_graphics = GRAPHICS.iter().any(|&(first, last)| (first..=last).contains(&op));
            match is_graphics || !Target::unrestricted().permits_op(op) {
                true => Err(unimplemented(op)),
                false => Ok(()),
            }
        }
    }
}
