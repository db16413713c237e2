//! The ids of operands, and the casts that give a pointer the type that its use wants.
//!
//! A method whose name ends in `_in` takes a [`Destination`]. Its twin works in the body.

use error::Result;
use ir::{TypeKind, Value, ValueKind};
use spirv::{Id, Op};

use super::body::{Destination, Outcome};
use super::infer::{Shape, Ty, takes_any_type};
use super::{Emitter, Words};

impl<'c> Emitter<'_, 'c> {
    /// The id of a value, with the type that inference gave it.
    #[inline]
    pub(super) fn value(&mut self, value: Value<'c>) -> Result<Id> {
        self.value_in(Destination::Body, value)
    }

    #[inline]
    pub(super) fn value_in(&mut self, dest: Destination, value: Value<'c>) -> Result<Id> {
        if dest == Destination::Body
            && let Some(id) = self.body.id_of(value)
        {
            return Ok(id);
        }
        let ty = self.typing.type_of(value);
        self.constant(dest, value, ty)
    }

    pub(super) fn values_in(
        &mut self,
        dest: Destination,
        values: impl Iterator<Item = Value<'c>>,
    ) -> Result<Words> {
        let mut ids = Words::new();
        for value in values {
            ids.push(self.value_in(dest, value)?.0);
        }
        Ok(ids)
    }

    /// The id of a value with the wanted type, through a cast if need be.
    pub(super) fn value_as(&mut self, value: Value<'c>, wanted: Ty) -> Result<Id> {
        Ok(self.value_as_in(Destination::Body, value, wanted)?.id())
    }

    /// The outcome is `Defined` if there is a cast.
    pub(super) fn value_as_in(
        &mut self,
        dest: Destination,
        value: Value<'c>,
        wanted: Ty,
    ) -> Result<Outcome> {
        if takes_any_type(value) {
            return self.constant(dest, value, wanted).map(Outcome::Reused);
        }
        let found = self.typing.type_of(value);
        if found != wanted && value.kind() == ValueKind::Int {
            return self.sampler(value, wanted).map(Outcome::Reused);
        }
        let id = self.value_in(dest, value)?;
        if found == wanted || value.ty().space().is_none() {
            return Ok(Outcome::Reused(id));
        }
        match dest {
            Destination::Body => self.emit(Op::Bitcast, wanted, &[id.0]).map(Outcome::Defined),
            // No cast makes a pointer of a pipe storage. The check of the output names the place.
            Destination::Constant if self.typing.arena.handle(found).is_some() => {
                Ok(Outcome::Reused(id))
            }
            Destination::Constant => self.cast_constant(value, id, wanted).map(Outcome::Defined),
        }
    }

    /// The id of a pointer that points to `to`, through a cast if need be.
    pub(super) fn pointer_to(&mut self, pointer: Value<'c>, to: Ty) -> Result<Id> {
        Ok(self.pointer_to_in(Destination::Body, pointer, to)?.id())
    }

    /// The outcome is `Defined` if there is a cast.
    pub(super) fn pointer_to_in(
        &mut self,
        dest: Destination,
        pointer: Value<'c>,
        to: Ty,
    ) -> Result<Outcome> {
        let found = self.typing.type_of(pointer);
        let wanted = match self.typing.arena.shape(found) {
            Shape::Pointer { to: pointee, typed: false, .. } if pointee == to => {
                return self.value_in(dest, pointer).map(Outcome::Reused);
            }
            Shape::Pointer { space, .. } => self.typing.arena.pointer(space, to),
            _ => self.typing.arena.pointer_like(pointer.ty(), to),
        };
        self.value_as_in(dest, pointer, wanted)
    }

    /// What a value points to; bytes, if it is no pointer.
    pub(super) fn pointee_of(&mut self, pointer: Value<'c>) -> Ty {
        let ty = self.typing.type_of(pointer);
        self.typing.arena.pointee(ty).unwrap_or_else(|| self.typing.arena.byte())
    }

    /// Casts a constant address. The address of a string becomes that of its first byte.
    fn cast_constant(&mut self, pointer: Value<'c>, id: Id, ty: Ty) -> Result<Id> {
        let dest = Destination::Constant;
        let from = self.pointee_of(pointer);
        let byte = self.typing.arena.byte();
        let is_string = matches!(self.typing.arena.shape(from), Shape::Plain(array)
            if array.kind() == TypeKind::Array && array.element() == self.cx.i8());
        if is_string && self.typing.arena.pointee(ty) == Some(byte) {
            let zero = self.u32_constant(0)?;
            let operands = Words::from_slice(&words![id, zero, zero]);
            return self.chain(
                dest,
                Op::InBoundsPtrAccessChain,
                (pointer.ty(), from),
                ty,
                operands,
            );
        }
        self.emit_in(dest, Op::Bitcast, ty, &[id.0])
    }

    /// Emits `op` with the type of `inst`, on the first `count` operands of `inst`.
    pub(super) fn emit_like(&mut self, op: Op, inst: Value<'c>, count: usize) -> Result<Id> {
        self.emit_like_in(Destination::Body, op, inst, count)
    }

    pub(super) fn emit_like_in(
        &mut self,
        dest: Destination,
        op: Op,
        inst: Value<'c>,
        count: usize,
    ) -> Result<Id> {
        let operands = self.values_in(dest, inst.operands().take(count))?;
        let ty = self.typing.type_of(inst);
        self.emit_in(dest, op, ty, &operands)
    }
}
