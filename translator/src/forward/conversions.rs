//! Conversions.

use error::{Error, Kind, Result};
use ir::{Opcode, Type, Value, space};
use spirv::{Id, Op};

use super::Emitter;
use super::body::{Destination, Outcome};
use super::infer::{Shape, Ty};
use super::instructions::untranslatable;
use crate::tables::operators::CASTS;

impl<'c> Emitter<'_, 'c> {
    pub(super) fn cast(
        &mut self,
        dest: Destination,
        inst: Value<'c>,
        opcode: Opcode,
    ) -> Result<Outcome> {
        let operand = inst.operand(0);
        match opcode {
            Opcode::AddrSpaceCast => self.change_space(dest, inst),
            Opcode::BitCast if inst.ty().space().is_some() => self.retype_pointer(dest, inst),
            Opcode::BitCast if inst.ty() == operand.ty() => {
                self.value_in(dest, operand).map(Outcome::Reused)
            }
            _ => self.convert(dest, inst, opcode).map(Outcome::Defined),
        }
    }

    /// SPIR-V's conversions take no booleans, so those are selected or compared.
    fn convert(&mut self, dest: Destination, inst: Value<'c>, opcode: Opcode) -> Result<Id> {
        let op = CASTS.lower(opcode).ok_or_else(|| untranslatable("SPIR-V has no such cast."))?;
        let operand = inst.operand(0);
        let from = operand.ty();
        let to = inst.ty();
        if !from.scalar().is_bool() && !to.scalar().is_bool() {
            return self.emit_like_in(dest, op, inst, 1);
        }
        match opcode {
            Opcode::ZExt | Opcode::SExt => {
                let condition = self.value_in(dest, operand)?;
                self.widen_bool(dest, condition, to, opcode == Opcode::SExt)
            }
            Opcode::UIToFP | Opcode::SIToFP => {
                let condition = self.value_in(dest, operand)?;
                let wide = from.with_scalar(self.cx.i32());
                let number = self.widen_bool(dest, condition, wide, opcode == Opcode::SIToFP)?;
                let ty = self.typing.type_of(inst);
                self.emit_in(dest, op, ty, &[number.0])
            }
            Opcode::Trunc => {
                let number = self.value_in(dest, operand)?;
                let one = self.plain_constant(from.const_int(1))?;
                let wide = self.fixed(from);
                let bit = self.emit_in(dest, Op::BitwiseAnd, wide, &words![number, one])?;
                self.is_nonzero(dest, bit, from)
            }
            _ => {
                Err(untranslatable("SPIR-V has no such cast of i1.")
                    .help("leave --spirv-legalize on"))
            }
        }
    }

    /// The integer for a condition: 0, or else 1 or -1.
    pub(super) fn widen_bool(
        &mut self,
        dest: Destination,
        condition: Id,
        to: Type<'c>,
        signed: bool,
    ) -> Result<Id> {
        let zero = self.plain_constant(to.zero())?;
        let one = self.plain_constant(if signed { to.all_ones() } else { to.const_int(1) })?;
        let ty = self.fixed(to);
        self.emit_in(dest, Op::Select, ty, &words![condition, one, zero])
    }

    /// The condition for an integer of type `ty`.
    pub(super) fn is_nonzero(&mut self, dest: Destination, number: Id, ty: Type<'c>) -> Result<Id> {
        let zero = self.plain_constant(ty.zero())?;
        let result = self.fixed(ty.with_scalar(self.cx.bool()));
        self.emit_in(dest, Op::INotEqual, result, &words![number, zero])
    }

    /// A cast that LLVM has as a no-op stays, so that a round trip adds and loses none.
    fn retype_pointer(&mut self, dest: Destination, inst: Value<'c>) -> Result<Outcome> {
        let ty = self.typing.type_of(inst);
        if self.typing.arena.handle(ty).is_some() {
            return self.value_as_in(dest, inst.operand(0), ty);
        }
        self.emit_like_in(dest, Op::Bitcast, inst, 1).map(Outcome::Defined)
    }

    fn change_space(&mut self, dest: Destination, inst: Value<'c>) -> Result<Outcome> {
        use space::{CONSTANT, DEVICE, GENERIC, GLOBAL, HOST};
        let operand = inst.operand(0);
        let ty = self.typing.type_of(inst);
        let spaces = [operand, inst].map(|side| side.ty().space().unwrap_or_default());
        let op = match spaces.map(|space| self.typing.arena.space(space)) {
            [from, to] if from == to => return self.value_as_in(dest, operand, ty),
            [CONSTANT, _] | [_, CONSTANT] => None,
            [_, GENERIC] => Some(Op::PtrCastToGeneric),
            [GENERIC, _] => Some(Op::GenericCastToPtr),
            [DEVICE | HOST, GLOBAL] => Some(Op::PtrCastToCrossWorkgroupINTEL),
            [GLOBAL, DEVICE | HOST] => Some(Op::CrossWorkgroupCastToPtrINTEL),
            _ => None,
        };
        let Some(op) = op else {
            let pointee = self.pointee_of(operand);
            if matches!(self.typing.arena.shape(pointee), Shape::Function(_)) {
                return self.change_space_of_code(dest, operand, ty).map(Outcome::Defined);
            }
            if operand.is_zero() {
                return self.value_as_in(dest, inst.ty().zero(), ty);
            }
            // Compatibility: the Khronos tests invalid-private-global-cast.ll and
            // invalid-device-local-cast.ll expect these words.
            let why = match spaces {
                [CONSTANT, _] => "Casts from constant address space are illegal",
                [GENERIC, _] => "Casts from generic address space to constant are illegal",
                [DEVICE | HOST, _] => {
                    "Casts from global_device/global_host only allowed to global/generic "
                }
                _ => "Casts from private/local/global address space are allowed only to generic",
            };
            return Err(Error::new(Kind::InvalidModule, why));
        };
        // The cast must keep the pointee. A constant's type was inferred from its uses alone.
        let to = self.pointee_of(inst);
        let pointer = match self.typing.arena.shape(ty) {
            Shape::Pointer { typed: true, .. } => self.value_in(dest, operand)?,
            _ => self.pointer_to_in(dest, operand, to)?.id(),
        };
        self.emit_in(dest, op, ty, &[pointer.0]).map(Outcome::Defined)
    }

    /// A virtual table holds functions as global pointers. They get there by way of a generic one.
    fn change_space_of_code(&mut self, dest: Destination, code: Value<'c>, ty: Ty) -> Result<Id> {
        let to = self.typing.arena.pointee(ty).unwrap_or_else(|| self.pointee_of(code));
        let generic = self.typing.arena.pointer(space::GENERIC, to);
        let pointer = self.pointer_to_in(dest, code, to)?.id();
        let pointer = self.emit_in(dest, Op::PtrCastToGeneric, generic, &[pointer.0])?;
        self.emit_in(dest, Op::GenericCastToPtr, ty, &[pointer.0])
    }
}
