//! Conversions.

use error::{Error, Kind, Result};
use ir::{Opcode, Type, Value, space};
use spirv::{Id, Op};

use super::Emitter;
use super::infer::Shape;
use super::instructions::untranslatable;
use crate::tables::operators::CASTS;

impl<'c> Emitter<'_, 'c> {
    pub(super) fn cast(&mut self, at: Value<'c>, opcode: Opcode) -> Result<Id> {
        let operand = at.operand(0);
        let (from, to) = (operand.ty(), at.ty());
        let op = match opcode {
            Opcode::AddrSpaceCast => return self.change_space(at),
            Opcode::BitCast if to.space().is_some() => return self.retype_pointer(at),
            Opcode::BitCast if from == to => return self.value(operand),
            _ => CASTS.lower(opcode).ok_or_else(|| untranslatable("SPIR-V has no such cast."))?,
        };
        let ty = self.typing.type_of(at);
        match (from.scalar().is_bool(), to.scalar().is_bool(), opcode) {
            (false, false, _) => self.apply(op, at, 1),
            (true, _, Opcode::ZExt | Opcode::SExt) => {
                let condition = self.value(operand)?;
                self.widen_bool(condition, to, opcode == Opcode::SExt)
            }
            (true, _, Opcode::UIToFP | Opcode::SIToFP) => {
                let (condition, wide) = (self.value(operand)?, from.with_scalar(self.cx.i32()));
                let number = self.widen_bool(condition, wide, opcode == Opcode::SIToFP)?;
                self.put(op, ty, &[number.0])
            }
            (_, true, Opcode::Trunc) => {
                let operands = words![self.value(operand)?, self.value(from.const_int(1))?];
                let wide = self.fixed(from);
                let bit = self.put(Op::BitwiseAnd, wide, &operands)?;
                self.is_nonzero(bit, from)
            }
            _ => {
                Err(untranslatable("SPIR-V has no such cast of i1.")
                    .help("leave --spirv-legalize on"))
            }
        }
    }

    /// The integer for a condition: 0, or else 1 or -1.
    pub(super) fn widen_bool(&mut self, condition: Id, to: Type<'c>, signed: bool) -> Result<Id> {
        let zero = self.value(to.zero())?;
        let one = self.value(if signed { to.all_ones() } else { to.const_int(1) })?;
        let ty = self.fixed(to);
        self.put(Op::Select, ty, &words![condition, one, zero])
    }

    pub(super) fn is_nonzero(&mut self, number: Id, ty: Type<'c>) -> Result<Id> {
        let (zero, result) = (self.value(ty.zero())?, self.fixed(ty.with_scalar(self.cx.bool())));
        self.put(Op::INotEqual, result, &words![number, zero])
    }

    /// A cast that LLVM has as a no-op stays, so that a round trip adds and loses none.
    fn retype_pointer(&mut self, at: Value<'c>) -> Result<Id> {
        let ty = self.typing.type_of(at);
        match self.typing.arena.handle(ty) {
            Some(_) => self.value_as(at.operand(0), ty),
            None => self.apply(Op::Bitcast, at, 1),
        }
    }

    fn change_space(&mut self, at: Value<'c>) -> Result<Id> {
        use space::{CONSTANT, DEVICE, GENERIC, GLOBAL, HOST};
        let (operand, ty) = (at.operand(0), self.typing.type_of(at));
        let spaces = [operand, at].map(|side| side.ty().space().unwrap_or_default());
        let op = match spaces.map(|space| self.typing.arena.space(space)) {
            [from, to] if from == to => return self.value_as(operand, ty),
            [CONSTANT, _] | [_, CONSTANT] => None,
            [_, GENERIC] => Some(Op::PtrCastToGeneric),
            [GENERIC, _] => Some(Op::GenericCastToPtr),
            [DEVICE | HOST, GLOBAL] => Some(Op::PtrCastToCrossWorkgroupINTEL),
            [GLOBAL, DEVICE | HOST] => Some(Op::CrossWorkgroupCastToPtrINTEL),
            _ => None,
        };
        let Some(op) = op else {
            let why = match spaces {
                _ if operand.is_zero() => return self.value_as(at.ty().zero(), ty),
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
        let to = self.pointee_of(at);
        let pointer = match self.typing.arena.shape(ty) {
            Shape::Pointer { typed: true, .. } => self.value(operand)?,
            _ => self.pointer_to(operand, to)?,
        };
        self.put(op, ty, &[pointer.0])
    }
}
