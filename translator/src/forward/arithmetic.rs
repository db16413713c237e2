//! Arithmetic and comparisons.

use error::{Error, Result};
use ir::{FastMath, FloatPredicate, IntPredicate, Opcode, Value};
use spirv::{Decoration, Id, Op, Version};

use super::Emitter;
use super::body::{Destination, Outcome};
use super::infer::takes_any_type;
use super::instructions::untranslatable;
use crate::tables::operators::{BINARY, FLOAT_COMPARISONS, INT_COMPARISONS, LOGICAL};

impl<'c> Emitter<'_, 'c> {
    pub(super) fn binary(
        &mut self,
        dest: Destination,
        inst: Value<'c>,
        opcode: Opcode,
    ) -> Result<Id> {
        let scalar = inst.ty().scalar();
        let table = if scalar.is_bool() { &LOGICAL } else { &BINARY };
        let op = table.lower(opcode).ok_or_else(no_boolean_arithmetic)?;
        if dest == Destination::Constant {
            return self.emit_like_in(dest, op, inst, 2);
        }
        if !scalar.is_int() {
            return self.float_operation(op, inst, 2);
        }
        let id = self.emit_like(op, inst, 2)?;
        if matches!(opcode, Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Shl) {
            if inst.has_nsw() {
                self.hint(id, Decoration::NoSignedWrap, &[]);
            }
            if inst.has_nuw() {
                self.hint(id, Decoration::NoUnsignedWrap, &[]);
            }
        }
        Ok(id)
    }

    /// Emits `op` on the first `count` operands of `inst`, with its fast-math flags.
    pub(super) fn float_operation(&mut self, op: Op, inst: Value<'c>, count: usize) -> Result<Id> {
        let id = self.emit_like(op, inst, count)?;
        let flags = inst.fast_math();
        if matches!(op, Op::FAdd | Op::FSub) && !flags.contains(FastMath::CONTRACT) {
            self.mentions.forbid_contraction();
        }
        self.fast_math(id, op, flags);
        Ok(id)
    }

    pub(super) fn compare_integers(&mut self, inst: Value<'c>) -> Result<Id> {
        let predicate = inst.int_predicate();
        let scalar = inst.operand(0).ty().scalar();
        let op = match predicate {
            IntPredicate::Eq if scalar.is_bool() => Op::LogicalEqual,
            IntPredicate::Ne if scalar.is_bool() => Op::LogicalNotEqual,
            _ if scalar.is_bool() => return Err(no_boolean_arithmetic()),
            _ => INT_COMPARISONS.lower(predicate).expect("every predicate has a row"),
        };
        if scalar.is_pointer() {
            return self.compare_pointers(inst, op);
        }
        self.emit_like(op, inst, 2)
    }

    /// Since 1.4 two pointers can be tested for equality. All else compares their addresses.
    fn compare_pointers(&mut self, inst: Value<'c>, op: Op) -> Result<Id> {
        let left = inst.operand(0);
        let right = inst.operand(1);
        let result = self.fixed(inst.ty());
        let ty = self.typing.type_of(if takes_any_type(left) { right } else { left });
        let mut ids = words![self.value_as(left, ty)?, self.value_as(right, ty)?];
        let has_instruction = self.target.max_version >= Version::V1_4 && !inst.ty().is_vector();
        match op {
            Op::IEqual if has_instruction => return self.emit(Op::PtrEqual, result, &ids),
            Op::INotEqual if has_instruction => return self.emit(Op::PtrNotEqual, result, &ids),
            _ => {}
        }
        let address = self.fixed(inst.ty().with_scalar(self.module.size_type()));
        for id in &mut ids {
            *id = self.emit(Op::ConvertPtrToU, address, &[*id])?.0;
        }
        self.emit(op, result, &ids)
    }

    pub(super) fn compare_floats(
        &mut self,
        inst: Value<'c>,
        predicate: FloatPredicate,
    ) -> Result<Outcome> {
        if let Some(op) = FLOAT_COMPARISONS.lower(predicate) {
            return self.float_operation(op, inst, 2).map(Outcome::Defined);
        }
        let ty = inst.ty();
        let answer = if predicate == FloatPredicate::True { ty.all_ones() } else { ty.zero() };
        self.value(answer).map(Outcome::Reused)
    }
}

fn no_boolean_arithmetic() -> Error {
    untranslatable("SPIR-V has no arithmetic on i1.").help("leave --spirv-legalize on")
}
