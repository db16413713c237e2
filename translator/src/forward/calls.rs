//! Calls that stay calls.

use error::{Error, Kind, Result};
use ir::{Function, Slot, Value, ValueKind};
use spirv::{Decoration, Extension, Id, Op};

use super::attributes::parameter_attributes_of;
use super::body::Outcome;
use super::callees::Callee;
use super::infer::{Ty, direct_callee};
use super::{Emitter, Words};
use crate::tables::attributes::MAX_ERROR;

fn max_error(call: Value<'_>) -> Option<f32> {
    call.attribute(Slot::Function, MAX_ERROR)?.string()?.parse().ok()
}

impl<'c> Emitter<'_, 'c> {
    /// Translates any call. Returns `None` if nothing stands for its result.
    pub(super) fn call(&mut self, call: Value<'c>) -> Result<Option<Outcome>> {
        use Outcome::{Defined, Reused};
        let Some(function) = direct_callee(call) else {
            return Ok(Some(Defined(self.call_indirectly(call)?)));
        };
        let outcome = match self.typing.callee(function) {
            Callee::Function => Some(Defined(self.call_function(call, function)?)),
            Callee::Intrinsic(name) => self.intrinsic(call, function, name)?,
            Callee::Instruction(instruction) => {
                self.call_instruction(call, function, &instruction)?
            }
            Callee::Variable(builtin) => Some(Defined(self.read_builtin(call, builtin)?)),
            Callee::Sampler(ty) => Some(Reused(self.sampler(call.operand(0), ty)?)),
            Callee::Conversion(conversion) => {
                Some(Defined(self.convert_small(call, function, conversion)?))
            }
        };
        if let Some(outcome) = outcome
            && function.is_declaration()
            && let Some(bound) = max_error(call)
        {
            self.decorate(outcome.id(), Decoration::FPMaxErrorDecorationINTEL, &[bound.to_bits()]);
        }
        Ok(outcome)
    }

    /// The type that a direct call's argument must have, if the callee cares.
    pub(super) fn parameter_type(&mut self, call: Value<'c>, position: usize) -> Option<Ty> {
        let function = direct_callee(call)?;
        match self.typing.callee(function) {
            Callee::Function => {
                let signature = self.typing.signature_of(function);
                self.typing.arena.signature(signature).get(position + 1).copied()
            }
            Callee::Instruction(callee) => {
                callee.wants(position, call.operand(position as u32), &mut self.typing.arena)
            }
            _ => None,
        }
    }

    pub(super) fn call_function(&mut self, call: Value<'c>, function: Function<'c>) -> Result<Id> {
        let id = self.function_id(function)?;
        if function.is_declaration() {
            // Code that we cannot see may forbid it.
            self.mentions.forbid_contraction();
        } else {
            self.mentions.mention(id);
        }
        let signature = self.typing.signature_of(function);
        self.emit_call(Op::FunctionCall, id, call, signature)
    }

    fn emit_call(&mut self, op: Op, callee: Id, call: Value<'c>, signature: Ty) -> Result<Id> {
        let mut operands = Words::from_slice(&[callee.0]);
        for (position, arg) in (1..).zip(call.args()) {
            operands.push(self.value_as(arg, self.typing.arena.signature(signature)[position])?.0);
        }
        let result = self.typing.arena.signature(signature)[0];
        let id = self.emit(op, result, &operands)?;
        // Inference cuts very deep pointer types, so the call's type can differ from the result's.
        match self.typing.type_of(call) {
            ty if ty != result && call.ty().space().is_some() => {
                self.emit(Op::Bitcast, ty, &[id.0])
            }
            _ => Ok(id),
        }
    }

    fn call_indirectly(&mut self, call: Value<'c>) -> Result<Id> {
        if call.call_type().is_variadic() {
            return Err(Error::new(Kind::UnsupportedVarArgFunction, "The callee is variadic."));
        }
        self.mentions.forbid_contraction();
        let parts = [call].into_iter().chain(call.args()).map(|part| self.typing.type_of(part));
        let parts = parts.collect();
        let callee = call.callee();
        let signature = self.typing.arena.function(parts);
        if callee.kind() == ValueKind::InlineAsm {
            let assembly = self.assembly(callee, signature)?;
            return self.emit_call(Op::AsmCallINTEL, assembly, call, signature);
        }
        if !self.allows(Extension::INTEL_function_pointers) {
            let error = Error::new(Kind::FunctionPointers, "this call goes through a pointer");
            return Err(error.needing(Extension::INTEL_function_pointers.name()));
        }
        let pointer = self.pointer_to(callee, signature)?;
        let id = self.emit_call(Op::FunctionPointerCallINTEL, pointer, call, signature)?;
        for index in 0..call.args().len() as u32 {
            // Compatibility: these come in the opposite order to a parameter's, as the Khronos test
            // decor-func-ptr-arg-attr.ll expects.
            let attributes = parameter_attributes_of(call, Slot::Param(index));
            let numbers: Words = attributes.map(|attribute| attribute.0).collect();
            for number in numbers.into_iter().rev() {
                self.decorate(id, Decoration::ArgumentAttributeINTEL, &[index, number]);
            }
        }
        Ok(id)
    }
}
