//! The differences that may be only in spelling, because a construct has no canonical form.

use std::collections::BTreeSet;

use ir::{Function, Module, Opcode};
use passes::spirv_call::Name;
use rustc_hash::FxHashSet;

use super::Doubt;
use super::diff::{Difference, Listing};

/// The intrinsics that stay in the canonical form because nothing else does the same.
const IRREPLACEABLE: [&str; 5] =
    ["llvm.experimental.constrained.", "llvm.mem", "llvm.lifetime.", "llvm.assume", "llvm.stack"];

/// A doubt for each call that a place has lost, if `result` may hold it in another form.
pub fn of_lost_calls(
    differences: &[Difference],
    after: &Listing,
    result: &spirv::Module,
) -> Vec<Doubt> {
    if differences.is_empty() {
        return Vec::new();
    }
    let lines = after.values().flatten();
    let kept: FxHashSet<_> = lines.filter_map(|line| callee(&line.text)).collect();
    let opcodes: FxHashSet<_> = result.instructions().map(|inst| inst.op()).collect();
    let has_other_form = |name: &&str| match Name::parse(name) {
        _ if kept.contains(name) => false,
        Some(name) => name.operation.core().is_some_and(|op| opcodes.contains(&op)),
        None => name.starts_with("llvm.") && !IRREPLACEABLE.iter().any(|it| name.starts_with(it)),
    };
    let mut doubts = Vec::new();
    for Difference { place, diff } in differences {
        let lost = diff.lines().filter(|line| line.starts_with('-')).filter_map(callee);
        for name in lost.filter(has_other_form).collect::<BTreeSet<_>>() {
            let reason = format!("{name} has no canonical form, and comes back as other code");
            doubts.push(Doubt { place: place.clone(), reason });
        }
    }
    doubts
}

/// The name of the function that a line of a listing calls.
fn callee(line: &str) -> Option<&str> {
    let (_, call) = line.split_once(" call ")?;
    Some(call.split_once('(')?.0.split_once('@')?.1)
}

/// The doubt about another tool's translation of a module that has a `freeze`, should it differ.
pub fn of_freezes(module: &Module<'_>) -> Option<Doubt> {
    let freeze =
        module.functions().flat_map(Function::instructions).find(|it| it.is(Opcode::Freeze))?;
    Some(Doubt {
        place: super::spelling::symbol(freeze.function().name_bytes()),
        reason: "SPIR-V has no freeze. A flag or an undefined value that the result keeps before \
                 one is a fault only if it can make the frozen value poison"
            .to_owned(),
    })
}
