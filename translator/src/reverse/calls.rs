//! Calls of functions and of pointers to functions.

use error::Result;
use ir::{Convention, Function, Slot, Type, TypeKind, Value};
use smallvec::SmallVec;
use spirv::{Decoration, FunctionParameterAttribute, Id};

use super::attributes::Attributes;
use super::helpers::Helper;
use super::instructions::Step;
use super::passes::CONVERGENT;
use super::{Reverse, ensure, first_ids, ids, invalid};

pub type Arguments<'c> = SmallVec<[Value<'c>; 8]>;

impl<'m, 'c> Reverse<'m, 'c> {
    /// The values of operands that are all ids.
    pub(super) fn arguments(&mut self, words: &[u32]) -> Result<Arguments<'c>> {
        ids(words).map(|id| self.value(id)).collect()
    }

    /// A direct call, if the arguments suit.
    pub(super) fn call(&self, callee: Function<'c>, args: &[Value<'c>]) -> Result<Value<'c>> {
        let is_matched = callee.params().map(Value::ty).eq(args.iter().map(|arg| arg.ty()));
        ensure(is_matched, "the arguments must have the types of the parameters")?;
        Ok(self.builder.call(callee, args))
    }

    pub(super) fn direct_call(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [id] = first_ids(step.args)?;
        let callee = self.function(id)?;
        let mut args = self.arguments(&step.args[1..])?;
        if let Some(Helper::Memset { is_volatile }) = self.helper(id)
            && let Some(flag) = args.last_mut()
        {
            *flag = self.cx.const_bool(is_volatile);
        }
        let call = self.call(callee, &args)?;
        // Only intrinsics have the C convention here, and LLVM knows their attributes.
        if callee.convention() != Convention::C {
            call.copy_attributes(*callee);
        }
        Ok(call)
    }

    pub(super) fn indirect_call(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [callee] = self.operands(step.args)?;
        let operands = &step.args[1..];
        let args = self.arguments(operands)?;
        ensure(callee.ty().is_pointer(), "the callee must be a pointer")?;
        let call = self.builder.call_value(signature(step.ty, &args)?, callee, &args);
        call.set_convention(Convention::SpirFunc);
        let mut attributes = Attributes::new();
        for decorated in step.decorations.iter() {
            let (Decoration::ArgumentAttributeINTEL, &[index, kind, ..]) = decorated else {
                continue;
            };
            let position = index as usize;
            let arg =
                args.get(position).ok_or_else(|| invalid("an attribute is on no argument"))?;
            let kind = FunctionParameterAttribute(kind);
            let slot = Slot::Param(index);
            let id = Id(operands[position]);
            if let Some(attribute) = self.parameter_attribute(kind, id, slot, arg.ty())? {
                attributes.push((slot, attribute));
            }
        }
        call.add_attributes(&attributes);
        mark_unknown_callee(call);
        Ok(call)
    }

    /// The function of this name for these arguments, declared if there is none.
    pub(super) fn declare(
        &self,
        name: &str,
        result: Type<'c>,
        args: &[Value<'c>],
    ) -> Result<Function<'c>> {
        let signature = signature(result, args)?;
        if let Some(found) = self.module.function(name)
            && found.value_type() == signature
            && !found.linkage().is_local()
        {
            return Ok(found);
        }
        let function = self.module.add_function("", signature);
        passes::claim_name(self.module, *function, name);
        Ok(function)
    }

    /// Calls a built-in function for which there is no row.
    pub(super) fn call_named(
        &self,
        name: &str,
        result: Type<'c>,
        args: &[Value<'c>],
    ) -> Result<Value<'c>> {
        let function = self.declare(name, result, args)?;
        if !function.is_used() {
            function.set_convention(Convention::SpirFunc);
            function.add_flag(Slot::Function, "nounwind");
        }
        Ok(self.builder.call(function, args))
    }
}

/// A call of a pointer or of inline assembly may reach a barrier, and so may its function.
pub fn mark_unknown_callee(call: Value<'_>) {
    call.add_flag(Slot::Function, CONVERGENT);
    call.function().add_flag(Slot::Function, CONVERGENT);
}

/// The type of a function that takes these arguments.
pub fn signature<'c>(result: Type<'c>, args: &[Value<'c>]) -> Result<Type<'c>> {
    ensure(result.kind() != TypeKind::Function, "a result cannot be a function")?;
    let params: SmallVec<[_; 8]> = args.iter().map(|arg| arg.ty()).collect();
    Ok(result.function(&params, false))
}
