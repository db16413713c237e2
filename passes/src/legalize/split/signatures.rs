//! Passing split values to and from functions. Each travels as one value, its carrier, so that
//! parameters keep their positions.

use error::Result;
use ir::{Function, Slot, Type, Value};
use spirv::VECTOR_LENGTHS;

use super::{Parts, Splitter};
use crate::legalize::compose::compose;
use crate::legalize::legalizer::{Legalizer, has_opencl_width};
use crate::spirv_call;

/// Whether the meaning of a function is SPIR-V's or LLVM's, so that its types cannot change.
pub fn is_built_in(function: Function<'_>) -> bool {
    let name = function.name();
    function.is_declaration()
        && (name.starts_with("llvm.")
            || name == "printf"
            || spirv_call::is_reserved(&name)
            || spirv_call::source_name(&name).starts_with("__builtin_spirv_"))
}

/// Whether a function needs a new signature. One with a type past a limit is refused.
pub fn must_change<'c>(legalizer: &Legalizer<'_, 'c>, function: Function<'c>) -> Result<bool> {
    let types = || function.params().map(Value::ty).chain([function.result_type()]);
    if !types().any(|ty| legalizer.splits(ty)) || is_built_in(function) {
        return Ok(false);
    }
    for ty in types() {
        legalizer.check_size(ty, *function)?;
    }
    Ok(true)
}

impl<'c> Splitter<'_, 'c> {
    /// The type that holds all parts of `ty`. It is a vector where one serves, since that keeps
    /// the size that a host passes to a kernel: `i128` travels as `<2 x i64>`.
    fn carrier(&self, ty: Type<'c>) -> Type<'c> {
        let parts = self.part_types(ty);
        let first = parts[0];
        if parts.len() == 1 {
            return first;
        }
        if parts.iter().any(|&part| part != first) {
            return ty.cx().literal_struct(&parts, false);
        }
        match VECTOR_LENGTHS.into_iter().find(|&length| length as usize >= parts.len()) {
            Some(length) if has_opencl_width(first) && !first.is_vector() => first.vector(length),
            _ => first.array(parts.len() as u64),
        }
    }

    fn carried_signature(&self, signature: Type<'c>) -> Type<'c> {
        let params: Vec<_> = signature.params().into_iter().map(|ty| self.carrier(ty)).collect();
        self.carrier(signature.result()).function(&params, signature.is_variadic())
    }

    pub(super) fn pack(&self, value: Value<'c>) -> Result<Value<'c>> {
        let mut parts = self.parts(value)?;
        if let [only] = parts[..] {
            return Ok(only);
        }
        let carrier = self.carrier(value.ty());
        parts.resize(carrier.len() as usize, parts[0].ty().undef());
        Ok(compose(&self.builder, carrier, &parts))
    }

    fn unpack(&self, ty: Type<'c>, carrier: Value<'c>) -> Parts<'c> {
        let count = self.legalizer.part_count(ty) as u32;
        let part = |index| {
            if count == 1 {
                carrier
            } else if carrier.ty().is_vector() {
                self.builder.lane(carrier, index)
            } else {
                self.builder.extract_value(carrier, &[index])
            }
        };
        self.normalized(ty, (0..count).map(part).collect())
    }

    /// Drops the attributes, such as `signext` and `range`, that describe a value which is split.
    fn drop_attributes(&self, holder: Value<'c>, result: Type<'c>, params: &[Type<'c>]) {
        let slots = (0..).map(Slot::Param).zip(params).chain([(Slot::Result, &result)]);
        for (slot, _) in slots.filter(|(_, ty)| self.legalizer.splits(**ty)) {
            let names: Vec<_> = holder.attributes(slot).iter().map(|found| found.name()).collect();
            for name in &names {
                holder.remove_attribute(slot, name);
            }
        }
    }

    /// Moves all that a function has to a new one, which takes and returns carriers.
    pub(super) fn change_signature(&mut self, old: Function<'c>) -> Function<'c> {
        let signature = old.value_type();
        let space = old.ty().space().unwrap_or_default();
        let new =
            self.legalizer.module.add_function_in(space, "", self.carried_signature(signature));
        new.copy_properties(*old);
        self.drop_attributes(*new, signature.result(), &signature.params());
        new.move_before(Some(old));
        new.take_name(*old);
        new.take_body(old);
        old.replace_uses(*new);
        if let Some(first) = new.instructions().next() {
            self.builder.go_before(first);
            for (old_param, new_param) in old.params().zip(new.params()) {
                new_param.take_name(old_param);
                self.define(old_param, self.unpack(old_param.ty(), new_param));
            }
        }
        new
    }

    pub(super) fn call(&self, old: Value<'c>) -> Result<Parts<'c>> {
        let callee = old.callee();
        if callee.as_function().is_some_and(is_built_in) || callee.as_inline_asm().is_some() {
            return Err(self.refusal(old));
        }
        let args = old.args().map(|arg| self.pack(arg)).collect::<Result<Vec<_>>>()?;
        let new = self.builder.call_value(self.carried_signature(old.call_type()), callee, &args);
        new.set_convention(old.convention());
        new.copy_attributes(old);
        self.drop_attributes(new, old.ty(), &old.args().map(Value::ty).collect::<Vec<_>>());
        Ok(self.unpack(old.ty(), new))
    }
}
