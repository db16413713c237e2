//! Calls that stay calls.

use error::{Error, Kind, Result};
use ir::{Function, Slot, Value, ValueKind};
use spirv::{Decoration, Extension, Id, Op};

use super::callees::Callee;
use super::functions::attribute_numbers;
use super::infer::{Ty, direct_callee};
use super::interface::NO_CONTRACTION;
use super::{Emitter, Words};
use crate::tables::attributes::MAX_ERROR;

impl<'c> Emitter<'_, 'c> {
    pub(super) fn call(&mut self, call: Value<'c>) -> Result<Option<Id>> {
        let Some(function) = direct_callee(call) else {
            return self.call_indirectly(call).map(Some);
        };
        let result = match self.typing.callee(function) {
            Callee::Function => Some(self.call_function(call, function)?),
            Callee::Intrinsic(name) => self.intrinsic(call, function, name)?,
            Callee::Instruction(instruction) => {
                self.call_instruction(call, function, &instruction)?
            }
            Callee::Variable(builtin) => Some(self.read_builtin(call, builtin)?),
            Callee::Sampler(ty) => Some(self.sampler(call.operand(0), ty)?),
            Callee::Conversion(conversion) => Some(self.convert_small(call, function, conversion)?),
        };
        let bound = || call.attribute(Slot::Function, MAX_ERROR)?.string()?.parse::<f32>().ok();
        if let Some((id, bound)) =
            result.filter(|_| function.is_declaration()).and_then(|id| Some((id, bound()?)))
        {
            self.decorate(id, Decoration::FPMaxErrorDecorationINTEL, &[bound.to_bits()]);
        }
        Ok(result)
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
        self.body.mentioned.push(if function.is_declaration() { NO_CONTRACTION } else { id });
        let signature = self.typing.signature_of(function);
        self.invoke(Op::FunctionCall, id, call, signature)
    }

    fn invoke(&mut self, op: Op, callee: Id, call: Value<'c>, signature: Ty) -> Result<Id> {
        let mut operands = Words::from_slice(&[callee.0]);
        for (position, arg) in (1..).zip(call.args()) {
            operands.push(self.value_as(arg, self.typing.arena.signature(signature)[position])?.0);
        }
        let result = self.typing.arena.signature(signature)[0];
        let id = self.put(op, result, &operands)?;
        // Where a deep type was cut, a function and its call can differ.
        match self.typing.type_of(call) {
            ty if ty != result && call.ty().space().is_some() => self.put(Op::Bitcast, ty, &[id.0]),
            _ => Ok(id),
        }
    }

    fn call_indirectly(&mut self, call: Value<'c>) -> Result<Id> {
        if call.call_type().is_variadic() {
            return Err(Error::new(Kind::UnsupportedVarArgFunction, "The callee is variadic."));
        }
        self.body.mentioned.push(NO_CONTRACTION);
        let parts = [call].into_iter().chain(call.args()).map(|part| self.typing.type_of(part));
        let parts = parts.collect();
        let (callee, signature) = (call.callee(), self.typing.arena.function(parts));
        if callee.kind() == ValueKind::InlineAsm {
            let assembly = self.assembly(callee, signature)?;
            return self.invoke(Op::AsmCallINTEL, assembly, call, signature);
        }
        if !self.allows(Extension::INTEL_function_pointers) {
            let error = Error::new(Kind::FunctionPointers, "this call goes through a pointer");
            return Err(error.needing(Extension::INTEL_function_pointers.name()));
        }
        let pointer = self.pointer_to(callee, signature)?;
        let id = self.invoke(Op::FunctionPointerCallINTEL, pointer, call, signature)?;
        for index in 0..call.args().len() as u32 {
            // Compatibility: these come in the opposite order to a function's.
            let numbers: Words = attribute_numbers(call, Slot::Param(index)).collect();
            for number in numbers.into_iter().rev() {
                self.decorate(id, Decoration::ArgumentAttributeINTEL, &[index, number]);
            }
        }
        Ok(id)
    }
}
