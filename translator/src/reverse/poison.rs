//! `SPV_KHR_poison_freeze`: its `freeze`, and its divisions.

use error::Result;
use ir::{IntPredicate, Opcode, Value};
use spirv::{Capability, Op};

use super::instructions::Step;
use super::{Reverse, ensure};

impl<'m, 'c> Reverse<'m, 'c> {
    pub(super) fn freeze(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [value] = self.operands(step.args)?;
        ensure(value.ty().is_sized(), "the operand must have a size")?;
        Ok(self.builder.freeze(value))
    }

    /// The operands of an integer instruction, changed so that LLVM defines what SPIR-V does. With
    /// the extension, a division by zero or of the minimum by -1 only gives poison. In LLVM it is
    /// undefined behaviour, so it divides by 1 instead.
    pub(super) fn harmless_operands(
        &self,
        step: &Step<'m, 'c>,
        [left, right]: [Value<'c>; 2],
    ) -> [Value<'c>; 2] {
        let is_signed = match step.op {
            Op::SDiv | Op::SRem | Op::SMod => true,
            Op::UDiv | Op::UMod => false,
            _ => return [left, right],
        };
        let is_harmless =
            right.as_signed().is_some_and(|divisor| divisor != 0 && !(is_signed && divisor == -1));
        let gives_poison = self.outline.capabilities.contains(&Capability::PoisonFreezeKHR);
        if !gives_poison || is_harmless || step.is_constant() {
            return [left, right];
        }
        let builder = &self.builder;
        let ty = right.ty();
        let one = ty.const_int(1);
        let mut left = left;
        let right = builder.freeze(right);
        let mut is_undefined = builder.icmp(IntPredicate::Eq, right, ty.zero());
        if is_signed {
            left = builder.freeze(left);
            let sign_position = ty.const_int((ty.scalar_bits() - 1).into());
            let minimum = builder.binary(Opcode::Shl, one, sign_position);
            let is_minimum = builder.icmp(IntPredicate::Eq, left, minimum);
            let is_minus_one = builder.icmp(IntPredicate::Eq, right, ty.all_ones());
            is_undefined = builder.or(is_undefined, builder.and(is_minimum, is_minus_one));
        }
        [left, builder.select(is_undefined, one, right)]
    }
}
