//! Arithmetic, logic and comparisons.

use std::sync::LazyLock;

use error::Result;
use ir::{FloatPredicate as Float, IntPredicate as Int, Opcode, Value};
use spirv::Op;

use super::instructions::Step;
use super::{Reverse, ensure};
use crate::tables::operators::{BINARY, FLOAT_COMPARISONS, INT_COMPARISONS, LOGICAL};

/// What an instruction with two operands of one type becomes.
#[derive(Clone, Copy)]
enum Binary {
    Integer(Opcode),
    Shift(Opcode),
    Real(Opcode),
    Compare(Int),
    CompareReal(Float),
    SignedModulo,
    RealModulo,
}

/// The rows of the shared tables by opcode, and the instructions that are only read.
static BY_OPCODE: LazyLock<[Option<Binary>; 256]> = LazyLock::new(|| {
    use Binary::*;
    let operations = BINARY.iter().chain(LOGICAL.iter()).map(|(op, opcode)| match opcode {
        Opcode::Shl | Opcode::LShr | Opcode::AShr => (op, Shift(opcode)),
        Opcode::FAdd | Opcode::FSub | Opcode::FMul | Opcode::FDiv | Opcode::FRem => {
            (op, Real(opcode))
        }
        _ => (op, Integer(opcode)),
    });
    let rows = operations
        .chain(INT_COMPARISONS.iter().map(|(op, predicate)| (op, Compare(predicate))))
        .chain(FLOAT_COMPARISONS.iter().map(|(op, predicate)| (op, CompareReal(predicate))))
        .chain([
            (Op::SMod, SignedModulo),
            (Op::FMod, RealModulo),
            (Op::LogicalEqual, Compare(Int::Eq)),
            (Op::LogicalNotEqual, Compare(Int::Ne)),
            (Op::LessOrGreater, CompareReal(Float::One)),
        ]);
    let mut table = [None; 256];
    rows.for_each(|(op, kind)| table[op.0 as usize] = Some(kind));
    table
});

const INTEGERS: &str = "the operands must be integers of one type";
const FLOATS: &str = "the operands must be floats of one type";

impl<'m, 'c> Reverse<'m, 'c> {
    /// `None` for an instruction of another subject.
    pub(super) fn arithmetic(&mut self, step: &Step<'m, 'c>) -> Result<Option<Value<'c>>> {
        if let Some(&Some(kind)) = BY_OPCODE.get(step.op.0 as usize) {
            return self.binary(step, kind).map(Some);
        }
        if !matches!(step.op, Op::SNegate | Op::FNegate | Op::Not | Op::LogicalNot) {
            return Ok(None);
        }
        let [value] = self.values(step.args)?;
        let (scalar, builder) = (value.ty().scalar(), &self.builder);
        match step.op {
            Op::FNegate => {
                ensure(scalar.is_float(), FLOATS).map(|()| self.unfolded(step, |b| b.fneg(value)))
            }
            Op::SNegate => ensure(scalar.is_int(), INTEGERS).map(|()| builder.neg(value)),
            _ => ensure(scalar.is_int(), INTEGERS).map(|()| builder.not(value)),
        }
        .map(Some)
    }

    fn binary(&mut self, step: &Step<'m, 'c>, kind: Binary) -> Result<Value<'c>> {
        use Binary::*;
        let [left, right] = self.values(step.args)?;
        let (ty, builder) = (left.ty(), &self.builder);
        let (scalar, is_matched) = (ty.scalar(), ty == right.ty());
        match kind {
            Integer(_) | SignedModulo => ensure(is_matched && scalar.is_int(), INTEGERS),
            Compare(_) => ensure(is_matched && (scalar.is_int() || scalar.is_pointer()), INTEGERS),
            Real(_) | CompareReal(_) | RealModulo => {
                ensure(is_matched && scalar.is_float(), FLOATS)
            }
            Shift(_) => {
                let has_count = right.ty().scalar().is_int() && right.ty().lanes() == ty.lanes();
                ensure(
                    scalar.is_int() && has_count,
                    "the operands must be integers with as many lanes",
                )
            }
        }?;
        Ok(match kind {
            Integer(opcode) | Real(opcode) => builder.binary(opcode, left, right),
            Shift(opcode) if is_matched => builder.binary(opcode, left, right),
            Shift(opcode) => builder.binary(opcode, left, builder.resize(right, ty, false)),
            Compare(predicate) => builder.icmp(predicate, left, right),
            CompareReal(predicate) => builder.fcmp(predicate, left, right),
            SignedModulo => self.signed_modulo(left, right),
            RealModulo => self.real_modulo(left, right)?,
        })
    }

    /// The remainder that has the sign of the divisor.
    fn signed_modulo(&self, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        let (builder, zero) = (&self.builder, left.ty().zero());
        let remainder = builder.srem(left, right).named("srem.res");
        let signs = builder.xor(left, right).named("xor.res");
        let differ = builder.icmp(Int::Slt, signs, zero).named("cmpsign.res");
        let is_inexact = builder.icmp(Int::Ne, remainder, zero).named("cmpsrem.res");
        let moved = builder.add(remainder, right).set_wrap_flags(true, false).named("add.res");
        builder.select(builder.and(differ, is_inexact).named("cmp.res"), moved, remainder)
    }

    fn real_modulo(&self, left: Value<'c>, right: Value<'c>) -> Result<Value<'c>> {
        let (builder, ty) = (&self.builder, left.ty());
        let remainder = builder.binary(Opcode::FRem, left, right).named("frem.res");
        let signed = if remainder.is_constant() {
            // A call would not fold.
            let bits = ty.with_scalar(self.cx.int(ty.scalar_bits()));
            let sign = bits.const_int(1 << (ty.scalar_bits() - 1));
            let size = builder.and(builder.bitcast(remainder, bits), builder.not(sign));
            builder.bitcast(builder.or(size, builder.and(builder.bitcast(right, bits), sign)), ty)
        } else {
            self.intrinsic("llvm.copysign", &[ty], &[remainder, right])?.named("copysign.res")
        };
        let moved = builder.fadd(remainder, right).named("fadd.res");
        let differ = builder.fcmp(Float::One, remainder, signed).named("cmp.res");
        Ok(builder.select(differ, moved, signed))
    }

    pub(super) fn select(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [condition, yes, no] = self.values(step.args)?;
        let lanes = condition.ty().lanes();
        let is_mask =
            condition.ty().scalar().is_bool() && (lanes.is_none() || lanes == yes.ty().lanes());
        ensure(is_mask, "the condition must be a Boolean, or have one for each lane")?;
        ensure(yes.ty() == no.ty() && yes.ty().is_sized(), "the objects must have one type")?;
        // Each trip forward guards the lane of a built-in variable once more. One guard is enough.
        if condition.as_int() == Some(1) && yes.is(Opcode::Select) && yes.operand(0) == condition {
            self.name(step.id, yes);
            return Ok(yes);
        }
        Ok(self.builder.select(condition, yes, no))
    }

    /// `OpIAddCarry` and `OpISubBorrow`.
    pub(super) fn with_carry(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [left, right] = self.values(step.args)?;
        let (ty, builder) = (left.ty(), &self.builder);
        ensure(ty == right.ty() && ty.scalar().is_int(), INTEGERS)?;
        let name = match step.op {
            Op::IAddCarry => "llvm.uadd.with.overflow",
            _ => "llvm.usub.with.overflow",
        };
        let pair = self.intrinsic(name, &[ty], &[left, right])?;
        ensure(
            pair.ty().len() == 2 && pair.ty().member(0) == Some(ty),
            "an intrinsic is redeclared",
        )?;
        let [result, flag] = [0, 1].map(|index| builder.extract_value(pair, &[index]));
        let carry = builder.resize(flag, ty, false);
        let empty = self.cx.literal_struct(&[ty, ty], false).poison();
        Ok(builder.insert_value(builder.insert_value(empty, result, &[0]), carry, &[1]))
    }
}
