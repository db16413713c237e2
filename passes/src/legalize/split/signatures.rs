//! Passing split values to and from functions. Each travels as one value, its carrier, so that
//! parameters keep their positions.

use error::Result;
use ir::{Function, Slot, Type, Value};

use super::{Parts, Splitter};
use crate::legalize::compose::compose;
use crate::legalize::target::{LENGTHS, Target, has_opencl_width};

/// Whether the meaning of a function is SPIR-V's or LLVM's, so that its types cannot change.
pub fn is_built_in(function: Function<'_>) -> bool {
    let name = function.name();
    let unmangled = name.trim_start_matches("_Z").trim_start_matches(|c: char| c.is_ascii_digit());
    function.is_declaration()
        && (["llvm.", "__spirv_", "__builtin_spirv_"].iter().any(|p| unmangled.starts_with(p))
            || name == "printf")
}

pub fn must_change<'c>(target: &Target<'_, 'c>, function: Function<'c>) -> Result<bool> {
    let types = || function.params().map(Value::ty).chain([function.result_type()]);
    if !types().any(|ty| target.splits(ty)) || is_built_in(function) {
        return Ok(false);
    }
    types().try_for_each(|ty| target.check_size(ty, *function))?;
    Ok(true)
}

impl<'c> Splitter<'_, 'c> {
    /// A vector where one serves, since that keeps the size that a host passes to a kernel.
    fn carrier(&self, ty: Type<'c>) -> Type<'c> {
        let parts = self.part_types(ty);
        let (first, count) = (parts[0], parts.len());
        let length = LENGTHS.into_iter().find(|&length| length as usize >= count);
        match length {
            _ if count == 1 => first,
            _ if parts.iter().any(|&part| part != first) => ty.cx().literal_struct(&parts, false),
            Some(length) if has_opencl_width(first) && !first.is_vector() => first.vector(length),
            _ => first.array(count as u64),
        }
    }

    fn carried_signature(&self, signature: Type<'c>) -> Type<'c> {
        let params: Vec<_> = signature.params().into_iter().map(|ty| self.carrier(ty)).collect();
        self.carrier(signature.result()).function(&params, signature.is_variadic())
    }

    pub(super) fn pack(&self, value: Value<'c>) -> Result<Value<'c>> {
        let (mut parts, carrier) = (self.parts(value)?, self.carrier(value.ty()));
        Ok(if parts.len() == 1 {
            parts[0]
        } else {
            parts.resize(carrier.len() as usize, parts[0].ty().undef());
            compose(&self.builder, carrier, &parts)
        })
    }

    fn unpack(&self, ty: Type<'c>, carrier: Value<'c>) -> Parts<'c> {
        let count = self.target.part_count(ty) as u32;
        let part = |index| match carrier.ty().is_vector() {
            _ if count == 1 => carrier,
            true => self.builder.lane(carrier, index),
            false => self.builder.extract_value(carrier, &[index]),
        };
        self.normalized(ty, (0..count).map(part).collect())
    }

    /// Drops the attributes, such as `signext` and `range`, that describe a value which is split.
    fn drop_attributes(&self, holder: Value<'c>, result: Type<'c>, params: &[Type<'c>]) {
        let slots = (0..).map(Slot::Param).zip(params).chain([(Slot::Result, &result)]);
        for (slot, _) in slots.filter(|(_, ty)| self.target.splits(**ty)) {
            let names: Vec<_> = holder.attributes(slot).iter().map(|found| found.name()).collect();
            names.iter().for_each(|name| holder.remove_attribute(slot, name));
        }
    }

    /// Moves all that a function has to a new one, which takes and returns carriers.
    pub(super) fn change_signature(&mut self, old: Function<'c>) -> Function<'c> {
        let (signature, space) = (old.value_type(), old.ty().space().unwrap_or_default());
        let new = self.target.module.add_function_in(space, "", self.carried_signature(signature));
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
