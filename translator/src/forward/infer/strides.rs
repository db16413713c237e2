//! The element type behind a `getelementptr [N x i8]`, which is how LLVM 23 steps over any type of
//! N bytes. Taken at its word, it would make each optimised buffer one of byte arrays.

use ir::{Opcode, Type, TypeKind, Value};

use super::{Shape, Ty, Typing};

/// Whether all that this `getelementptr` says of its source type is the size.
pub fn steps_over_bytes(gep: Value<'_>) -> bool {
    ir::OPTIMIZER_INDEXES_BYTE_ARRAYS && gep.is_instruction() && gep.operand_count() == 2 && {
        let source = gep.source_type();
        source.kind() == TypeKind::Array && source.element().int_bits() == Some(8)
    }
}

impl<'c> Typing<'c> {
    /// A type of the right size: what the base points to, or else what is accessed at the result.
    pub(super) fn element_behind(&mut self, gep: Value<'c>) -> Ty {
        let bytes = gep.source_type();
        let fits = |ty: Type<'c>| gep.function().size_of(ty) == bytes.len();
        let known = self.known_pointee(gep.operand(0));
        let mut elements =
            std::iter::successors(known, |ty| (ty.kind() == TypeKind::Array).then(|| ty.element()));
        let element = elements.find(|&ty| fits(ty)).or_else(|| {
            gep.uses().into_iter().rev().filter_map(accessed_type).find(|&ty| fits(ty))
        });
        self.arena.open(element.unwrap_or(bytes))
    }

    /// Asks only about what is already inferred, since a chain of addresses may be long.
    fn known_pointee(&mut self, pointer: Value<'c>) -> Option<Type<'c>> {
        if pointer.is(Opcode::Alloca) {
            return Some(pointer.allocated_type());
        }
        if let Some(global) = pointer.as_global() {
            return Some(global.value_type());
        }
        let pointer = self.arena.find(*self.values.get(&pointer)?);
        let pointee = self.arena.pointee(pointer)?;
        let pointee = self.arena.find(pointee);
        match self.arena.shape(pointee) {
            Shape::Plain(ty) => Some(ty),
            _ => None,
        }
    }
}

/// The type that this use of a pointer expects behind it.
fn accessed_type(used: ir::Use<'_>) -> Option<Type<'_>> {
    let user = used.user();
    match (user.opcode()?, used.index()) {
        (Opcode::Load, 0) => Some(user.ty()),
        (Opcode::Store, 1) => Some(user.operand(0).ty()),
        (Opcode::AtomicRMW | Opcode::AtomicCmpXchg, 0) => Some(user.operand(1).ty()),
        _ => None,
    }
}
