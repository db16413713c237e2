//! The attributes of functions, parameters and results.

use ir::{Function, Slot, Type, Value};
use spirv::{Decoration, Extension, FunctionParameterAttribute, Id, function_control};

use super::Emitter;
use crate::tables::attributes::{
    FUNCTION_CONTROLS, PARAMETERS, REFERENCED_INDIRECTLY, VC_FUNCTION, VC_SINGLE_ELEMENT,
};
use crate::tables::{Pairs, float_control};

impl<'c> Emitter<'_, 'c> {
    /// The mask of `OpFunction`.
    pub(super) fn function_control(&self, function: Function<'c>) -> u32 {
        let mut mask = 0;
        for attribute in function.attributes(Slot::Function).iter() {
            let name = attribute.name_bytes();
            if let Some((bit, _)) = FUNCTION_CONTROLS.iter().find(|row| row.1.as_bytes() == name) {
                mask |= bit;
            }
        }
        if !self.allows(Extension::EXT_optnone) && !self.allows(Extension::INTEL_optnone) {
            mask &= !function_control::OPT_NONE_EXT;
        }
        mask
    }

    /// Decorates a function for its own attributes and for those of its result.
    pub(super) fn function_attributes(&mut self, id: Id, function: Function<'c>) {
        use FunctionParameterAttribute as Attribute;
        if has_attributes(function, Slot::Result) {
            for attribute in parameter_attributes_of(*function, Slot::Result) {
                if matches!(attribute, Attribute::Zext | Attribute::Sext) {
                    self.decorate(id, Decoration::FuncParamAttr, &[attribute.0]);
                }
            }
        }
        if self.allows(Extension::INTEL_function_pointers)
            && function.has_attribute(Slot::Function, REFERENCED_INDIRECTLY)
        {
            self.decorate(id, Decoration::ReferencedIndirectlyINTEL, &[]);
        }
        if !self.allows(Extension::INTEL_vector_compute) {
            return;
        }
        self.vector_compute(id, *function, Slot::Function, &VC_FUNCTION, self.cx.void());
        self.vector_compute(id, *function, Slot::Result, &VC_FUNCTION, function.result_type());
        // A kernel has its float controls as execution modes.
        if !function.is_kernel()
            && let Some(bits) =
                number_attribute(*function, Slot::Function, float_control::ATTRIBUTE)
        {
            for (width, setting) in float_control::lower(bits) {
                self.hint(id, setting.decoration, &[width, setting.operand]);
            }
        }
    }

    pub(super) fn parameter_attributes(&mut self, id: Id, function: Function<'c>, index: u32) {
        let slot = Slot::Param(index);
        if !has_attributes(function, slot) {
            return;
        }
        let ty = function.param(index).map(|param| self.typing.type_of(param));
        // In old IR a handle has the attributes of a pointer.
        if ty.is_some_and(|ty| self.typing.arena.handle(ty).is_some()) {
            return;
        }
        for attribute in parameter_attributes_of(*function, slot) {
            self.decorate(id, Decoration::FuncParamAttr, &[attribute.0]);
        }
        let alignment = function.attribute(slot, "align").map_or(0, ir::Attribute::int);
        self.align(id, u32::try_from(alignment).unwrap_or(0));
    }

    /// The string attributes of `SPV_INTEL_vector_compute`, on something of type `ty`.
    pub(super) fn vector_compute(
        &mut self,
        id: Id,
        holder: Value<'c>,
        slot: Slot,
        table: &Pairs<Decoration, &str>,
        ty: Type<'c>,
    ) {
        for (decoration, name) in table.iter() {
            if let Some(number) = number_attribute(holder, slot, name) {
                self.decorate(id, decoration, &[number][..decoration.parameters().len()]);
            }
        }
        if let Some(depth) = number_attribute(holder, slot, VC_SINGLE_ELEMENT) {
            let operands: &[u32] = if ty.is_pointer() { &[depth] } else { &[] };
            self.decorate(id, Decoration::SingleElementVectorINTEL, operands);
        }
    }
}

/// Most slots have only `noundef`, and this test spares them a lookup for each row of a table.
fn has_attributes(function: Function<'_>, slot: Slot) -> bool {
    function.attributes(slot).iter().any(|found| found.name_bytes() != b"noundef")
}

/// The operands of `FuncParamAttr` for a parameter, a result or the argument of a call.
pub fn parameter_attributes_of(
    holder: Value<'_>,
    slot: Slot,
) -> impl Iterator<Item = FunctionParameterAttribute> {
    PARAMETERS.iter().filter_map(move |(attribute, name)| {
        let found = holder.attribute(slot, name)?;
        // Only `captures(none)` is `NoCapture`.
        (name != "captures" || found.int() == 0).then_some(attribute)
    })
}

/// The number in a string attribute; 0 if it has no value.
pub fn number_attribute(holder: Value<'_>, slot: Slot, name: &str) -> Option<u32> {
    Some(holder.attribute(slot, name)?.string()?.parse().unwrap_or(0))
}
