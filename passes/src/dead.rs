//! Erases the instructions and the functions that a rewrite has left without a use.

use ir::{Function, Module, Opcode, Ordering, Value};
use rustc_hash::FxHashSet;

/// Whether erasing something makes candidates of the things that it used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cascade {
    No,
    Yes,
}

/// Erases each candidate that is an unused instruction and that `may_erase` accepts, from the
/// last to the first. Candidates may repeat, use each other, or be no instructions at all.
pub fn erase_dead_instructions<'c>(
    mut candidates: Vec<Value<'c>>,
    cascade: Cascade,
    may_erase: impl Fn(Value<'c>) -> bool,
) {
    let mut erased = FxHashSet::default();
    while let Some(value) = candidates.pop() {
        // The handle of an erased value dangles, so this test comes before any other.
        if erased.contains(&value) {
            continue;
        }
        if value.is_instruction() && !value.is_used() && may_erase(value) {
            if cascade == Cascade::Yes {
                candidates.extend(value.operands());
            }
            erased.insert(value);
            value.erase();
        }
    }
}

/// Erases each unused function that `may_erase` accepts, in the order of the module.
pub fn erase_unused_functions<'c>(
    module: &Module<'c>,
    cascade: Cascade,
    may_erase: impl Fn(Function<'c>) -> bool,
) {
    let mut candidates: Vec<_> = module.functions().collect();
    candidates.reverse();
    let mut erased = FxHashSet::default();
    while let Some(function) = candidates.pop() {
        if erased.contains(&function) || !may_erase(function) {
            continue;
        }
        function.drop_dead_users();
        if function.is_used() {
            continue;
        }
        if cascade == Cascade::Yes {
            let operands = function.instructions().flat_map(Value::operands);
            candidates.extend(operands.filter_map(|operand| operand.strip_casts().as_function()));
        }
        erased.insert(function);
        function.erase();
    }
}

/// Erases the unused [copies](is_copy) among `candidates`, and those that only they used.
pub(crate) fn erase_dead_copies(candidates: Vec<Value<'_>>) {
    erase_dead_instructions(candidates, Cascade::Yes, is_copy);
}

/// Whether an instruction only carries a value along: a plain load, a cast, an address
/// computation, or a step that packs or unpacks an aggregate.
fn is_copy(instruction: Value<'_>) -> bool {
    match instruction.opcode() {
        Some(Opcode::Load) => {
            !instruction.is_volatile() && instruction.ordering() == Ordering::NotAtomic
        }
        Some(Opcode::GetElementPtr | Opcode::InsertElement) => true,
        Some(Opcode::InsertValue | Opcode::ExtractValue) => true,
        opcode => opcode.is_some_and(Opcode::is_cast),
    }
}

/// Whether an instruction has no effect but its result. No call counts as pure.
pub(crate) fn is_pure(instruction: Value<'_>) -> bool {
    use Opcode::*;
    match instruction.opcode() {
        Some(ICmp | FCmp | Select | Freeze | Phi | ExtractElement) => true,
        opcode => opcode.is_some_and(Opcode::is_binary) || is_copy(instruction),
    }
}
