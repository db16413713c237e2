//! Removes what a rewrite has left without a use.

use ir::{Opcode, Value};
use rustc_hash::FxHashSet;

/// Erases an unused cast, address computation or plain load, and those that only it used.
pub fn erase_if_dead(value: Value<'_>) {
    erase_all_dead(vec![value]);
}

/// [`erase_if_dead`] for values that may repeat or use each other.
pub fn erase_all_dead(mut pending: Vec<Value<'_>>) {
    let mut erased = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if !erased.contains(&value) && value.is_instruction() && !value.is_used() && is_pure(value)
        {
            pending.extend(value.operands());
            erased.insert(value);
            value.erase();
        }
    }
}

fn is_pure(instruction: Value<'_>) -> bool {
    match instruction.opcode() {
        Some(Opcode::Load) => {
            !instruction.is_volatile() && instruction.ordering() == ir::Ordering::NotAtomic
        }
        Some(Opcode::GetElementPtr | Opcode::InsertElement) => true,
        Some(Opcode::InsertValue | Opcode::ExtractValue) => true,
        opcode => opcode.is_some_and(Opcode::is_cast),
    }
}
