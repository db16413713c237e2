//! The selects and branches that `OpSelect` and `OpBranchConditional` cannot be.

use ir::{Builder, Module, Opcode, Type, Value};
use rustc_hash::FxHashSet;

use super::Site;
use crate::spirv_call::{handle, mangle};

/// A `select` as a branch and a phi, which takes handles too.
pub fn select_by_branching<'c>(site: &Site<'_, 'c>) -> Value<'c> {
    let [condition, yes, no] = site.args();
    let [chosen] = site.if_then(condition, [no], || [yes]);
    chosen
}

/// Whether an aggregate has so many members that a branch is better than a select of each, which
/// is all that SPIR-V has before 1.4.
#[inline]
pub fn is_long(ty: Type<'_>) -> bool {
    const MAX_MEMBERS: u64 = 256;
    if !ty.is_aggregate() {
        return false;
    }
    let mut members = 0;
    let mut pending = vec![ty];
    while let Some(ty) = pending.pop() {
        members = ty.len().saturating_add(members);
        if members > MAX_MEMBERS {
            return true;
        }
        let all = (0..ty.len()).filter_map(|index| ty.member(index));
        pending.extend(all.filter(|member| member.is_aggregate()));
    }
    false
}

/// The selects that may be of handles in IR without target types, where a handle is a pointer or
/// an integer, and only the names of the built-ins that take it tell.
pub fn selects_of_untyped_handles<'c>(module: &Module<'c>) -> FxHashSet<Value<'c>> {
    let mut pending = Vec::new();
    for function in module.functions().filter(|function| function.is_declaration()) {
        let name = function.name();
        if !function.params().any(may_be_untyped_handle) || !handle::may_be_spelled_in(&name) {
            continue;
        }
        for (param, spelling) in function.params().zip(mangle::leading_params(&name)) {
            if may_be_untyped_handle(param) && handle::handle_of(module.cx(), &spelling).is_some() {
                pending.push(param);
            }
        }
    }
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if !may_be_untyped_handle(value) || !seen.insert(value) {
            continue;
        }
        if let Some((function, index)) = value.as_parameter() {
            let calls = function.calls().into_iter();
            pending.extend(calls.filter_map(|call| call.args().nth(index as usize)));
        } else if value.is(Opcode::Select) || value.is(Opcode::Phi) {
            pending.extend(value.operands());
        }
    }
    seen.retain(|value| value.is(Opcode::Select));
    seen
}

/// SPIR 1.2 passes a sampler as an `i32`.
fn may_be_untyped_handle(value: Value<'_>) -> bool {
    value.ty().is_pointer() || value.ty().int_bits() == Some(32)
}

#[inline]
pub fn has_one_target_twice(branch: Value<'_>) -> bool {
    branch.operand_count() == 3 && branch.operand(1) == branch.operand(2)
}

/// From SPIR-V 1.6 the two targets of a branch must differ.
pub fn branch_always(site: &Site<'_, '_>) {
    let from = site.instruction.block();
    let target = site.instruction.successors().next().expect("a branch has a target");
    let branch = site.branch(target).copy_attachments(site.instruction);
    branch.attach(site.cx().metadata_kind("prof"), None);
    // A phi has an entry for each edge, and one edge is gone.
    for old in target.phis().collect::<Vec<_>>() {
        let new = Builder::before(old).phi(old.ty()).copy_flags(old).copy_attachments(old);
        let dropped = old.incoming().position(|(_, block)| block == from);
        for (index, (value, block)) in old.incoming().enumerate() {
            if Some(index) != dropped {
                new.add_incoming(value, block);
            }
        }
        old.replace(new);
    }
}
