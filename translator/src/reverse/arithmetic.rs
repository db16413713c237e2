//! Arithmetic, logic and comparisons.

use std::sync::LazyLock;

use error::Result;
use ir::{FloatPredicate, IntPredicate, Opcode, Value};
use spirv::Op;

use super::instructions::Step;
use super::{Reverse, ensure};
use crate::tables::operators::{BINARY, FLOAT_COMPARISONS, INT_COMPARISONS, LOGICAL};

/// What an instruction with two operands becomes.
#[derive(Clone, Copy)]
enum Binary {
    Integer(Opcode),
    Shift(Opcode),
    Float(Opcode),
    IntegerComparison(IntPredicate),
    FloatComparison(FloatPredicate),
    SignedModulo,
    FloatModulo,
}

/// The rows of the shared tables by opcode, and the instructions that are only read.
static BY_OPCODE: LazyLock<[Option<Binary>; 256]> = LazyLock::new(|| {
    let mut table = [None; 256];
    let mut set = |op: Op, kind| table[op.0 as usize] = Some(kind);
    for (op, opcode) in BINARY.iter().chain(LOGICAL.iter()) {
        match opcode {
            Opcode::Shl | Opcode::LShr | Opcode::AShr => set(op, Binary::Shift(opcode)),
            _ if op.is_float_binary() => set(op, Binary::Float(opcode)),
            _ => set(op, Binary::Integer(opcode)),
        }
    }
    for (op, predicate) in INT_COMPARISONS.iter() {
        set(op, Binary::IntegerComparison(predicate));
    }
    for (op, predicate) in FLOAT_COMPARISONS.iter() {
        set(op, Binary::FloatComparison(predicate));
    }
    set(Op::SMod, Binary::SignedModulo);
    set(Op::FMod, Binary::FloatModulo);
    set(Op::LogicalEqual, Binary::IntegerComparison(IntPredicate::Eq));
    set(Op::LogicalNotEqual, Binary::IntegerComparison(IntPredicate::Ne));
    set(Op::LessOrGreater, Binary::FloatComparison(FloatPredicate::One));
    table
});

const INTEGERS: &str = "the operands must be integers of one type";
const FLOATS: &str = "the operands must be floats of one type";

impl Binary {
    #[inline]
    fn check<'c>(self, left: ir::Type<'c>, right: ir::Type<'c>) -> Result<()> {
        let scalar = left.scalar();
        match self {
            Self::Integer(_) | Self::SignedModulo => {
                ensure(left == right && scalar.is_int(), INTEGERS)
            }
            Self::IntegerComparison(_) => {
                ensure(left == right && (scalar.is_int() || scalar.is_pointer()), INTEGERS)
            }
            Self::Float(_) | Self::FloatComparison(_) | Self::FloatModulo => {
                ensure(left == right && scalar.is_float(), FLOATS)
            }
            Self::Shift(_) => {
                let is_suited =
                    scalar.is_int() && right.scalar().is_int() && right.lanes() == left.lanes();
                ensure(is_suited, "the operands must be integers with as many lanes")
            }
        }
    }
}

impl<'m, 'c> Reverse<'m, 'c> {
    /// `OpSNegate`, `OpFNegate`, `OpNot` and `OpLogicalNot`.
    pub(super) fn unary(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [value] = self.operands(step.args)?;
        let scalar = value.ty().scalar();
        if step.op == Op::FNegate {
            ensure(scalar.is_float(), FLOATS)?;
            return Ok(self.unfolded(step, |builder| builder.fneg(value)));
        }
        ensure(scalar.is_int(), INTEGERS)?;
        Ok(if step.op == Op::SNegate { self.builder.neg(value) } else { self.builder.not(value) })
    }

    /// `None` for an instruction that is no binary operator.
    pub(super) fn binary(&mut self, step: &Step<'m, 'c>) -> Result<Option<Value<'c>>> {
        let Some(&Some(kind)) = BY_OPCODE.get(step.op.0 as usize) else { return Ok(None) };
        let [left, right] = self.operands(step.args)?;
        kind.check(left.ty(), right.ty())?;
        let [left, right] = self.harmless_operands(step, [left, right]);
        let builder = &self.builder;
        Ok(Some(match kind {
            Binary::Integer(opcode) | Binary::Float(opcode) => builder.binary(opcode, left, right),
            Binary::Shift(opcode) if left.ty() == right.ty() => builder.binary(opcode, left, right),
            Binary::Shift(opcode) => {
                builder.binary(opcode, left, builder.resize(right, left.ty(), false))
            }
            Binary::IntegerComparison(predicate) => builder.icmp(predicate, left, right),
            Binary::FloatComparison(predicate) => builder.fcmp(predicate, left, right),
            Binary::SignedModulo => self.signed_modulo(left, right),
            Binary::FloatModulo => self.float_modulo(left, right)?,
        }))
    }

    /// The remainder that has the sign of the divisor.
    ///
    /// Compatibility: the Khronos test OpSMod_i32.spvasm looks for the names of the values.
    fn signed_modulo(&self, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        let builder = &self.builder;
        let zero = left.ty().zero();
        let remainder = builder.srem(left, right).named("srem.res");
        let signs = builder.xor(left, right).named("xor.res");
        let signs_differ = builder.icmp(IntPredicate::Slt, signs, zero).named("cmpsign.res");
        let is_inexact = builder.icmp(IntPredicate::Ne, remainder, zero).named("cmpsrem.res");
        let adjusted = builder.add(remainder, right).set_wrap_flags(true, false).named("add.res");
        let needs_adjusting = builder.and(signs_differ, is_inexact).named("cmp.res");
        builder.select(needs_adjusting, adjusted, remainder)
    }

    /// The same for floats.
    ///
    /// Compatibility: the Khronos test OpFMod_v2f16.spvasm looks for the names of the values.
    fn float_modulo(&self, left: Value<'c>, right: Value<'c>) -> Result<Value<'c>> {
        let builder = &self.builder;
        let remainder = builder.binary(Opcode::FRem, left, right).named("frem.res");
        let signed = self.copy_sign(remainder, right)?;
        let adjusted = builder.fadd(remainder, right).named("fadd.res");
        let signs_differ = builder.fcmp(FloatPredicate::One, remainder, signed).named("cmp.res");
        Ok(builder.select(signs_differ, adjusted, signed))
    }

    fn copy_sign(&self, magnitude: Value<'c>, sign: Value<'c>) -> Result<Value<'c>> {
        let ty = magnitude.ty();
        if !magnitude.is_constant() {
            let call = self.call_intrinsic("llvm.copysign", &[ty], &[magnitude, sign])?;
            return Ok(call.named("copysign.res"));
        }
        // A call would not fold, and `OpSpecConstantOp` needs a constant.
        let builder = &self.builder;
        let bits = ty.with_scalar(self.cx.int(ty.scalar_bits()));
        let sign_bit = bits.const_int(1 << (ty.scalar_bits() - 1));
        let magnitude = builder.and(builder.bitcast(magnitude, bits), builder.not(sign_bit));
        let sign = builder.and(builder.bitcast(sign, bits), sign_bit);
        Ok(builder.bitcast(builder.or(magnitude, sign), ty))
    }

    pub(super) fn select(&mut self, step: &Step<'m, 'c>) -> Result<Value<'c>> {
        let [condition, if_true, if_false] = self.operands(step.args)?;
        let ty = if_true.ty();
        let lanes = condition.ty().lanes();
        let is_mask = condition.ty().scalar().is_bool() && (lanes.is_none() || lanes == ty.lanes());
        ensure(is_mask, "the condition must be a Boolean, or have one for each lane")?;
        ensure(ty == if_false.ty() && ty.is_sized(), "the objects must have one type")?;
        // Compatibility: `select i1 true` stays, because the Khronos test
        // DebugInfo/builtin-get-global-id.ll looks for it around the lane of a built-in variable.
        // A second around the first goes, or each round trip would add one.
        if condition.as_int() == Some(1)
            && if_true.is(Opcode::Select)
            && if_true.operand(0) == condition
        {
            if let Some(id) = step.result {
                self.name(id, if_true);
            }
            return Ok(if_true);
        }
        Ok(self.builder.select(condition, if_true, if_false))
    }
}
