//! The arrays of `SPV_KHR_constant_data`, whose integers are packed into literal words.

use error::Result;
use ir::{Type, TypeKind, Value};
use spirv::{Decoration, Id, Inst};

use super::spec_constants::cannot_keep;
use super::{Reverse, ensure, invalid};

impl<'m, 'c> Reverse<'m, 'c> {
    /// The array that was given for its `SpecId`, as the bytes of one number, or else its own.
    pub(super) fn constant_data(&self, id: Id, def: Inst<'m>, ty: Type<'c>) -> Result<Value<'c>> {
        let spec_id = self.outline.decorations(id).literal(Decoration::SpecId);
        match spec_id.map(|spec_id| self.options.specialization.value(spec_id)) {
            Some(Some(bits)) => unpack(ty, &[bits as u32, (bits >> 32) as u32]),
            Some(None) if self.options.keep_spec_constants => Err(cannot_keep(id)),
            _ => unpack(ty, def.operands()),
        }
    }
}

/// The array that these words hold, from their low bits. Spare bits are ignored.
fn unpack<'c>(ty: Type<'c>, words: &[u32]) -> Result<Value<'c>> {
    let bits = if ty.kind() == TypeKind::Array { ty.element().int_bits() } else { None };
    let Some(bits @ (8 | 16 | 32 | 64)) = bits else {
        return Err(invalid("the type must be an array of integers of 8, 16, 32 or 64 bits"));
    };
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let elements = bytes.chunks_exact(bits as usize / 8);
    ensure(elements.len() as u64 >= ty.len(), "the data must fill the array")?;
    let mut members = Vec::new();
    for element in elements.take(ty.len() as usize) {
        let number = element.iter().rev().fold(0, |high, &byte| high << 8 | u64::from(byte));
        members.push(ty.element().const_int(number));
    }
    Ok(ty.const_aggregate(&members))
}
