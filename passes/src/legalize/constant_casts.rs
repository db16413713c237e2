//! Removes the casts of variables out of constant memory, which SPIR-V lacks.
//!
//! Clang reads a `static constexpr` table of C++ for OpenCL through such a cast.

use ir::{Global, Linkage, Opcode, Value, space};

use super::addresses::{builder_for, cast_spaces, redirect};
use super::legalizer::Legalizer;
use super::regions::is_compound;
use crate::variables::twin;

/// Afterwards no address in a constant variable is cast to a global or a generic pointer. What only
/// reads does so from constant memory. Any other use gets a copy of the variable in global memory.
pub fn remove(legalizer: &Legalizer<'_, '_>) {
    let module = legalizer.module;
    for table in module.globals().filter(|global| global.space() == space::CONSTANT) {
        let mut copy = None;
        // Replacing a cast remakes the constants that contain it, but no other cast of the list.
        for cast in casts_of(table).into_iter().filter(|&cast| is_in_the_program(cast)) {
            if cast_spaces(module, cast).is_some_and(|spaces| spaces.is_empty()) {
                redirect(legalizer, cast, cast.operand(0));
            } else if table.is_declaration() {
                continue;
            } else {
                let copy = *copy.get_or_insert_with(|| global_copy(legalizer, table));
                let address = same_address_in(copy, cast.operand(0));
                let space = cast.ty().space().unwrap_or_default();
                cast.replace_uses(builder_for(cast).to_space(address, space));
            }
            if cast.is_instruction() {
                cast.erase();
            }
        }
    }
}

fn casts_of(table: Global<'_>) -> Vec<Value<'_>> {
    table.drop_dead_users();
    let mut casts = Vec::new();
    let mut users = table.users();
    while let Some(user) = users.pop() {
        let space = user.ty().space().filter(|_| user.ty().is_pointer());
        match (user.opcode(), space) {
            (Some(Opcode::GetElementPtr), Some(_)) => users.extend(user.users()),
            (Some(Opcode::AddrSpaceCast), Some(space::GLOBAL | space::GENERIC)) => casts.push(user),
            _ => {}
        }
    }
    casts
}

/// The emitter looks through a cast that only `llvm.global.annotations` or its like holds.
fn is_in_the_program(cast: Value<'_>) -> bool {
    let mut pending = vec![cast];
    while let Some(user) = pending.pop() {
        if is_compound(user) {
            pending.extend(user.users());
        } else if user.is_instruction() || !user.name_bytes().starts_with(b"llvm.") {
            return true;
        }
    }
    false
}

fn global_copy<'c>(legalizer: &Legalizer<'_, 'c>, table: Global<'c>) -> Global<'c> {
    let copy = twin(legalizer.module, table, table.value_type(), space::GLOBAL);
    copy.set_linkage(Linkage::Internal);
    copy.named(format!("{}.global", table.name()));
    copy
}

/// Repeats on `copy` the steps by which `address` is derived from its variable.
fn same_address_in<'c>(copy: Global<'c>, mut address: Value<'c>) -> Value<'c> {
    let mut steps = Vec::new();
    while address.is(Opcode::GetElementPtr) {
        steps.push(address);
        address = address.operand(0);
    }
    let mut result = *copy;
    for step in steps.into_iter().rev() {
        let indices: Vec<_> = step.operands().skip(1).collect();
        result = builder_for(step).gep(step.source_type(), result, &indices, step.is_in_bounds());
    }
    result
}
