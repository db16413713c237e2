//! The places where a block's function is put into a literal.

use ir::{Function, Module, Opcode, TypeKind, Use, Value, ValueKind};

use super::invoke_functions;
use super::literals::{INVOKE_FIELD, INVOKE_OFFSET};
use crate::dead::erase_dead_copies;
use crate::trace::Address;

/// Afterwards no block literal holds a function pointer. Calls and enqueues keep theirs.
pub fn null_block_invokes(module: &Module<'_>) {
    for function in invoke_functions(module) {
        // The uses are read first, as changing one can free another.
        let fields = invoke_fields(module, function);
        let fields: Vec<_> = fields.into_iter().map(|used| (used.user(), used.index())).collect();
        for (user, index) in fields {
            if user.is_instruction() {
                let address = user.operand(index);
                user.set_operand(index, address.ty().zero());
                erase_dead_copies(vec![address]);
            } else {
                user.replace_uses(without_invoke(user));
            }
        }
    }
}

/// A constant literal with a null invoke field, and all else as it was.
fn without_invoke(literal: Value<'_>) -> Value<'_> {
    let mut fields: Vec<_> = literal.operands().collect();
    let invoke = &mut fields[INVOKE_FIELD as usize];
    *invoke = invoke.ty().zero();
    literal.ty().const_aggregate(&fields)
}

/// The allocas and globals whose invoke field holds `function`.
pub(crate) fn literals_of<'c>(module: &Module<'c>, function: Function<'c>) -> Vec<Value<'c>> {
    let mut literals = Vec::new();
    for field in invoke_fields(module, function) {
        let user = field.user();
        if user.is(Opcode::Store) {
            literals.push(Address::of(module, user.operand(1)).base);
        } else {
            literals.extend(user.users());
        }
    }
    literals
}

/// The uses of a function's address, seen through casts, that fill the invoke field of a literal.
fn invoke_fields<'c>(module: &Module<'c>, function: Function<'c>) -> Vec<Use<'c>> {
    let mut fields = Vec::new();
    let mut pending = function.uses();
    while let Some(used) = pending.pop() {
        let user = used.user();
        if user.is(Opcode::BitCast) || user.is(Opcode::AddrSpaceCast) {
            pending.extend(user.uses());
        } else if fills_invoke_field(module, used) {
            fields.push(used);
        }
    }
    fields
}

fn fills_invoke_field<'c>(module: &Module<'c>, used: Use<'c>) -> bool {
    let user = used.user();
    match user.opcode() {
        Some(Opcode::Store) => {
            used.index() == 0 && Address::of(module, user.operand(1)).offset == INVOKE_OFFSET
        }
        Some(Opcode::InsertValue) => user.path() == [INVOKE_FIELD],
        _ => {
            user.ty().kind() == TypeKind::Struct
                && user.kind() == ValueKind::Aggregate
                && used.index() == INVOKE_FIELD
        }
    }
}
