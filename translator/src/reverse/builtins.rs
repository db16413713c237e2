//! The instructions that become calls of built-in functions. The [`Raiser`] spells the call; here
//! the operands get their values, and the pointee types that LLVM does not have.

use std::iter::successors;

use error::Result;
use ir::{Builder, Function, Value};
use passes::builtins::Raiser;
use passes::spirv_call::{Arg, Call, Operation, mangle};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};
use spirv::{Capability, ClOp, Decoration, FPRoundingMode, Id, Op, Operand, Scope, Target};

use super::calls::Arguments;
use super::instructions::Step;
use super::values::Entity;
use super::{Reverse, ensure, first_ids, invalid, unimplemented};
use crate::Environment;

/// How many casts, or arrays, are looked through to guess a pointee.
const MAX_TRACED: usize = 8;

/// The words that decide which function an instruction calls: its operation, its result type, and
/// the type of each operand or the value of each literal.
type Overload = SmallVec<[u32; 8]>;

/// The built-in functions that the module calls.
pub struct Builtins<'m, 'c> {
    raiser: Raiser<'m, 'c>,
    /// Arithmetic on the same types calls the same function, whose name is so spelled only once.
    overloads: FxHashMap<Overload, Function<'c>>,
}

impl<'m, 'c> Builtins<'m, 'c> {
    pub fn new(module: &'m ir::Module<'c>, environment: Environment) -> Self {
        Self { raiser: Raiser::new(module, environment), overloads: FxHashMap::default() }
    }

    /// Gives the functions their names.
    pub fn finish(self) {
        self.raiser.finish();
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn builtin(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let Some((overload, args)) = self.overload(step) else { return self.spell_call(step) };
        if let Some(&callee) = self.builtins.overloads.get(&overload) {
            return Ok(call_again(&self.builder, callee, &args));
        }
        let value = self.spell_call(step)?;
        if let Some(callee) = reusable_callee(value, &args) {
            self.builtins.overloads.insert(overload, callee);
        }
        Ok(value)
    }

    /// The overload and the arguments of an instruction whose function depends on no value.
    fn overload(&self, step: &Step<'m, 'c>) -> Option<(Overload, Arguments<'c>)> {
        let mut overload: Overload = smallvec![step.op.0, step.type_id()?.0];
        let (operands, kinds) = match (step.op, step.args) {
            (Op::ExtInst, &[_set, number, ref operands @ ..])
                if ClOp(number) != ClOp::prefetch && operands.len() <= 4 =>
            {
                overload.push(number);
                (operands, ClOp(number).operands())
            }
            (op, [_]) if op.is_conversion() && step.decorations.is_empty() => (step.args, &[][..]),
            _ => return None,
        };
        let mut args = Arguments::new();
        for (position, &word) in operands.iter().enumerate() {
            let kind = kinds.get(position).or(kinds.last());
            if kind.is_none_or(|(kind, _)| kind.is_id()) {
                overload.push(self.type_id(Id(word))?.0);
                args.push(self.known(Id(word))?);
            } else {
                overload.push(word);
                args.push(self.cx.const_i32(word));
            }
        }
        Some((overload, args))
    }

    fn spell_call(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        // `skipped` counts the leading operands that are no arguments.
        let (operation, skipped) = match (step.op, step.args) {
            (Op::ExtInst, &[_set, number, ..]) => (Operation::OpenCl(ClOp(number)), 2),
            (op, _) => {
                let opcode = usize::from(step.is_constant());
                // The base type of an untyped access chain is left to the spelling of its base.
                let base_type = usize::from(op.is_untyped_access_chain());
                (Operation::Core(op), opcode + base_type)
            }
        };
        check_opencl_has(operation)?;
        ensure(step.ty.is_sized() || step.ty.is_void(), "the result must have a size")?;
        let mut operands = SmallVec::<[Operand<'m>; 12]>::new();
        self.index.for_each_operand(step.inst, |operand| operands.push(operand));
        let mut args = Vec::with_capacity(operands.len());
        for (position, operand) in operands.iter().enumerate().skip(skipped) {
            let word = operand.words[0];
            if operand.kind.is_id() || self.is_mask_constant(step, position) {
                args.push(self.builtin_argument(step, Id(word))?);
            } else {
                args.push(self.cx.const_i32(word).into());
            }
        }
        let mut call = Call::new(operation, args, step.ty);
        if let Some(ty) = step.type_id() {
            call.result_spelling = self.spelling(ty)?;
        }
        call.saturated = step.decorations.has(Decoration::SaturatedConversion);
        // On other instructions the mode is only listed with their decorations.
        if step.op.names_rounding_mode() {
            call.rounding =
                step.decorations.literal(Decoration::FPRoundingMode).map(FPRoundingMode);
        }
        if step.op == Op::ControlBarrier && self.is_device_barrier(&call) {
            return Ok(self.builtins.raiser.spirv_call(&self.builder, call));
        }
        self.builtins.raiser.raise(&self.builder, call)
    }

    /// Whether a barrier waits for the whole device, which takes an extension that OpenCL C lacks.
    fn is_device_barrier(&self, barrier: &Call<'c>) -> bool {
        let scope = barrier.args.first().and_then(|scope| scope.value.as_int());
        scope == Some(Scope::Device.0.into())
            && self.outline.capabilities.contains(&Capability::DeviceBarrierINTEL)
    }

    /// Producers differ on whether a predicated access ends in a mask or in the id of one.
    fn is_mask_constant(&self, step: &Step<'m, 'c>, position: usize) -> bool {
        let (Op::PredicatedLoadINTEL | Op::PredicatedStoreINTEL, &[_, _, _, mask]) =
            (step.op, step.args)
        else {
            return false;
        };
        position == 3 && self.index.def(Id(mask)).is_some_and(|def| def.op() == Op::Constant)
    }

    fn builtin_argument(&mut self, step: &Step<'m, 'c>, id: Id) -> Result<Arg<'c>> {
        if let Entity::Function(_) = self.values.get(id) {
            return self.function_argument(step, id);
        }
        // A call cannot take a type, so it takes a value of the type.
        if step.op == Op::CooperativeMatrixLengthKHR
            && self.def(id)?.op() == Op::TypeCooperativeMatrixKHR
        {
            return Ok(self.ty(id)?.zero().into());
        }
        let mut arg = self.spelled_argument(id)?;
        if let mangle::Type::Pointer { to, .. } = &mut arg.spelling
            && **to == mangle::Type::Void
            && !self.fixes_pointee(step, id)
            && let Some(pointee) = self.traced_pointee(id)
        {
            **to = self.spelling(pointee)?;
        }
        Ok(arg)
    }

    /// A function is spelled as a block, but that of a task sequence as a pointer to its result.
    fn function_argument(&mut self, step: &Step<'m, 'c>, id: Id) -> Result<Arg<'c>> {
        let value = *self.function(id)?;
        let spelling = match self.type_id(id) {
            Some(result) if step.op == Op::TaskSequenceCreateINTEL => {
                self.spelling(result)?.pointer(value.ty().space().unwrap_or_default())
            }
            _ => mangle::Type::Block,
        };
        Ok(Arg { value, spelling })
    }

    /// Whether the instruction itself says what an untyped pointer points to.
    fn fixes_pointee(&self, step: &Step<'m, 'c>, pointer: Id) -> bool {
        if step.op == Op::ExtInst {
            return ClOp(step.args[1]) != ClOp::prefetch;
        }
        // A block literal follows its function.
        let is_block_literal = |pair: &[u32]| {
            Id(pair[1]) == pointer && matches!(self.values.get(Id(pair[0])), Entity::Function(_))
        };
        step.op.is_atomic() || step.args.windows(2).take(MAX_TRACED).any(is_block_literal)
    }

    /// The element that an untyped pointer points to, by what made it before any casts.
    fn traced_pointee(&self, pointer: Id) -> Option<Id> {
        const CASTS: [Op; 4] =
            [Op::Bitcast, Op::PtrCastToGeneric, Op::GenericCastToPtr, Op::GenericCastToPtrExplicit];
        let operand_of = |id, ops: &[Op]| {
            self.index.def(id).filter(|def| ops.contains(&def.op()))?.operand(0).map(Id)
        };
        let pointee = successors(Some(pointer), |&id| operand_of(id, &CASTS))
            .take(MAX_TRACED)
            .find_map(|id| self.pointee(id));
        successors(pointee, |&ty| operand_of(ty, &[Op::TypeArray])).take(MAX_TRACED).last()
    }

    /// An operand with its spelling. An untyped pointer points to void.
    pub(super) fn spelled_argument(&mut self, id: Id) -> Result<Arg<'c>> {
        let value = self.value(id)?;
        ensure(value.ty().is_sized(), "an operand must have a size")?;
        let ty = self.type_id(id).ok_or_else(|| invalid("an operand must have a type"))?;
        Ok(Arg { value, spelling: self.spelling(ty)? })
    }

    /// The image in a sampled image.
    pub(super) fn image(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [sampled_image] = first_ids(step.args)?;
        let def = self.def(sampled_image)?;
        if def.op() != Op::SampledImage {
            return self.builtin(step);
        }
        let [image] = self.operands(def.operands())?;
        Ok(image)
    }
}

/// The function that gave a value, if it took these arguments in order, or the first of them.
pub fn reusable_callee<'c>(value: Value<'c>, args: &[Value<'c>]) -> Option<Function<'c>> {
    let callee = value.called_function()?;
    // With two equal arguments, a call that swaps them would look the same.
    let are_distinct = (1..args.len()).all(|end| !args[..end].contains(&args[end]));
    let are_in_order = value.args().eq(args.iter().copied().take(value.args().len()));
    (are_distinct && are_in_order).then_some(callee)
}

/// Calls what [`reusable_callee`] gave, with other arguments.
pub fn call_again<'c>(
    builder: &Builder<'c>,
    callee: Function<'c>,
    args: &[Value<'c>],
) -> Value<'c> {
    let call = builder.call(callee, &args[..callee.params().len()]);
    call.copy_attributes(*callee);
    call
}

fn check_opencl_has(operation: Operation) -> Result<()> {
    match operation {
        Operation::OpenCl(op) => ensure(op.name().is_some(), "OpenCL.std has no such instruction"),
        Operation::Core(op) if op.is_graphics() || !Target::unrestricted().permits_op(op) => {
            Err(unimplemented(op))
        }
        _ => Ok(()),
    }
}
