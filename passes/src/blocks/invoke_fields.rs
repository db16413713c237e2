//! The places where a block's body is put into a literal.
//!
//! Other structs hold functions too. A literal differs from them in its first two fields, which
//! state its own size and alignment.

use ir::{Function, Module, Opcode, TypeKind, Use, Value, ValueKind};
use rustc_hash::FxHashSet;

use super::enqueue::is_enqueued;
use super::first_pointer;
use super::literals::{ALIGN_OFFSET, Extent, INVOKE_FIELD, INVOKE_OFFSET, Literal, SIZE_OFFSET};
use crate::dead::erase_dead_copies;
use crate::frames::is_indirect_call;
use crate::trace::{Address, Tracer};

/// Afterwards no block literal holds a function pointer that nothing can call. Calls and enqueues
/// keep theirs.
pub fn null_block_invokes(module: &Module<'_>) {
    let bodies = block_bodies(module);
    if bodies.is_empty() {
        return;
    }
    let instructions = module.functions().flat_map(Function::instructions);
    let called_indirectly: FxHashSet<_> =
        instructions.filter(|&at| is_indirect_call(at)).map(Value::call_type).collect();
    for body in bodies.into_iter().filter(|body| !called_indirectly.contains(&body.value_type())) {
        // The uses are read first, as changing one can free another.
        let fields = invoke_fields(module, body);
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

/// The functions that literals point to.
pub(super) fn block_bodies<'c>(module: &Module<'c>) -> Vec<Function<'c>> {
    module.functions().filter(|&function| !invoke_fields(module, function).is_empty()).collect()
}

/// The allocas and globals that a block's body receives in `parameter`: those that point to it.
/// There are none for any other parameter.
pub(crate) fn literals_passed_to<'c>(module: &Module<'c>, parameter: Value<'c>) -> Vec<Value<'c>> {
    let mut literals = Vec::new();
    let Some((function, _)) = parameter.as_parameter() else { return literals };
    if first_pointer(function) != Some(parameter) {
        return literals;
    }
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
    if function.is_kernel() || first_pointer(function).is_none() {
        return fields;
    }
    let mut pending = function.uses();
    while let Some(used) = pending.pop() {
        let user = used.user();
        if user.is(Opcode::BitCast) || user.is(Opcode::AddrSpaceCast) {
            pending.extend(user.uses());
        } else if fills_invoke_field(module, function, used) {
            fields.push(used);
        }
    }
    fields
}

fn fills_invoke_field<'c>(module: &Module<'c>, function: Function<'c>, used: Use<'c>) -> bool {
    let user = used.user();
    match user.opcode() {
        Some(Opcode::Store) => {
            let Address { base, offset } = Address::of(module, user.operand(1));
            used.index() == 0 && offset == INVOKE_OFFSET && holds_literal(module, base, function)
        }
        Some(Opcode::InsertValue) => user.path() == [INVOKE_FIELD] && is_literal(module, user),
        _ => {
            // A table or a variable that can change is no literal, whatever it starts with.
            let holds_for_good = |holder: Value<'c>| {
                holder.is_instruction() || holder.as_global().is_some_and(|to| to.is_read_only())
            };
            user.kind() == ValueKind::Aggregate
                && used.index() == INVOKE_FIELD
                && is_literal(module, user)
                && user.users().into_iter().all(holds_for_good)
        }
    }
}

/// Whether a variable, into which `body` is stored, is a literal.
fn holds_literal<'c>(module: &Module<'c>, variable: Value<'c>, body: Function<'c>) -> bool {
    let start = Address { base: variable, offset: 0 };
    match Literal::at(module, start) {
        Literal { header: Some(header), variable: Some(extent) } => {
            describes(header, extent.size.into())
        }
        // A block that is only called needs no header, and an enqueue can go by the variable.
        Literal { header: None, variable: Some(extent) } => {
            let stored = |offset| Tracer::new(module).contents(start.plus(offset));
            let passes_it = |call: Value<'c>| call.args().any(|arg| arg.strip_casts() == variable);
            match (stored(SIZE_OFFSET).as_deref(), stored(ALIGN_OFFSET).as_deref()) {
                (Some([]), Some([])) => body.calls().into_iter().any(passes_it),
                (Some([size]), Some([])) => {
                    size.as_int() == Some(extent.size.into()) && is_enqueued(variable)
                }
                _ => false,
            }
        }
        _ => false,
    }
}

/// Whether a constant, or a chain of `insertvalue`, is a literal.
fn is_literal<'c>(module: &Module<'c>, value: Value<'c>) -> bool {
    let ty = value.ty();
    let header = || Extent::from_fields(field(value, 0)?, field(value, 1)?);
    ty.kind() == TypeKind::Struct
        && header().is_some_and(|header| describes(header, module.size_of(ty)))
}

/// Whether a header fits an object of so many bytes, and counts an invoke field.
fn describes(header: Extent, bytes: u64) -> bool {
    let size = u64::from(header.size);
    size > INVOKE_OFFSET as u64 && size <= bytes.next_multiple_of(header.align.into())
}

/// A field of a constant struct, or of one that is built field by field.
fn field(mut structure: Value<'_>, index: u32) -> Option<Value<'_>> {
    // The bound ends an `insertvalue` into itself, which unreachable code may hold.
    for _ in 0..=structure.ty().len() {
        if !structure.is(Opcode::InsertValue) {
            return structure.is_constant().then(|| structure.member(index.into()))?;
        }
        if structure.path() == [index] {
            return Some(structure.operand(1));
        }
        structure = structure.operand(0);
    }
    None
}
