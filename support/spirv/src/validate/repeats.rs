//! Most instructions are like an earlier one, but for the ids of their values.
//!
//! The rules for loads, stores and arithmetic ask only for the type of a value that a function
//! computes. So an instruction is valid if one with the same types, constants and literals was.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Validator;
use crate::{Inst, Op};

/// The opcode and the length, the result type, and the operands.
pub type Likeness = [u32; 6];

/// Marks a type that stands for any value of it. No id is as large.
const ANY_VALUE: u32 = 1 << 31;

/// The latest valid instructions. Each has one slot, by its hash, and evicts what was there.
pub struct Repeats([Likeness; 128]);

impl Repeats {
    pub fn new() -> Self {
        Self([Likeness::default(); _])
    }

    #[inline]
    pub fn slot(&mut self, likeness: &Likeness) -> &mut Likeness {
        &mut self.0[FxBuildHasher.hash_one(likeness) as usize % self.0.len()]
    }
}

impl<'m> Validator<'m> {
    /// All that the rules ask about an instruction in a function, if it is of a common kind.
    #[inline]
    pub(super) fn likeness(&self, inst: Inst<'m>) -> Option<Likeness> {
        let op = inst.op();
        let (result_type, operands) = match (op, inst.words()) {
            (Op::Store, operands) => (0, operands),
            (_, [ty, _, operands @ ..]) => (*ty, operands),
            _ => return None,
        };
        let ids = match op {
            Op::Load | Op::CompositeExtract => 1,
            Op::Store | Op::CompositeInsert => 2,
            Op::Bitcast | Op::Select | Op::IAdd | Op::ISub | Op::IMul => operands.len(),
            Op::BitwiseAnd | Op::BitwiseOr | Op::BitwiseXor => operands.len(),
            Op::ShiftLeftLogical | Op::ShiftRightLogical => operands.len(),
            _ if op.is_access_chain() || op.is_conversion() => operands.len(),
            _ if op.is_float_arithmetic() || op.is_test() => operands.len(),
            _ => return None,
        };
        let mut likeness = [op.0 << 16 | operands.len() as u32, result_type, 0, 0, 0, 0];
        let slots = likeness[2..].get_mut(..operands.len())?;
        for (position, (slot, &word)) in slots.iter_mut().zip(operands).enumerate() {
            *slot = word;
            if position < ids && self.index.is_defined_after(word, self.first_function) {
                let ty = self.types.of(word);
                // It matters where a sampled image is made.
                if ty.id == 0 || ty.op == Op::TypeSampledImage {
                    return None;
                }
                *slot = ty.id | ANY_VALUE;
            }
        }
        Some(likeness)
    }
}
