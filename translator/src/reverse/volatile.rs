//! `Volatile` and `Coherent`. SPIR-V can say them of an object, and LLVM only of each access.

use ir::{Opcode, Value};
use rustc_hash::FxHashSet;
use spirv::{Decoration, Id, Op};

use super::fates::declarations;
use super::flow::Flow;
use super::{Reverse, ids};

/// The argument of `llvm.memcpy`, `llvm.memmove` and `llvm.memset` that makes them volatile.
const IS_VOLATILE_ARGUMENT: u32 = 3;

/// The volatile memory of the module.
#[derive(Default)]
pub struct Volatile<'c> {
    /// The structs that have a volatile member, and the aggregates that hold those.
    types: FxHashSet<Id>,
    pointers: Vec<Value<'c>>,
}

pub fn is_volatile(decoration: Decoration) -> bool {
    matches!(decoration, Decoration::Volatile | Decoration::Coherent)
}

impl<'c> Reverse<'_, 'c> {
    pub(super) fn find_volatile_types(&mut self) {
        if !self.outline.has_volatile || self.outline.members.is_empty() {
            return;
        }
        for (id, def) in declarations(self.index) {
            if !matches!(def.op(), Op::TypeStruct | Op::TypeArray) {
                continue;
            }
            let mut members = self.outline.members.get(&id).into_iter().flatten();
            if members.any(|&(_, (decoration, _))| is_volatile(decoration))
                || ids(def.operands()).any(|member| self.volatile.types.contains(&member))
            {
                self.volatile.types.insert(id);
            }
        }
    }

    /// Remembers the value of an id, if it points to volatile memory.
    #[inline]
    pub(super) fn note_volatile(&mut self, id: Id, value: Value<'c>) {
        // A `freeze` is a placeholder, which will be erased.
        if !self.outline.has_volatile || !value.ty().is_pointer() || value.is(Opcode::Freeze) {
            return;
        }
        // LLVM keeps no list of the uses of a null or an undefined pointer.
        if value.is_zero() || value.is_undef() {
            return;
        }
        if self.outline.decorations(id).iter().any(|(decoration, _)| is_volatile(decoration))
            || self.pointee(id).is_some_and(|ty| self.volatile.types.contains(&ty))
        {
            self.volatile.pointers.push(value);
        }
    }

    /// Call this once all bodies are there.
    pub(super) fn mark_volatile_accesses(&self) {
        for access in Flow::of(self.module, self.volatile.pointers.iter().copied()).accesses {
            if access.is(Opcode::Call) {
                access.set_operand(IS_VOLATILE_ARGUMENT, self.cx.const_bool(true));
            } else {
                access.set_volatile(true);
            }
        }
    }
}
