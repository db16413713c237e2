//! Mends the calls whose callee was only declared in the caller's input.

use ir::debug::{Kind, Link, Node};
use ir::{Builder, Function, Module, Opcode, Type, Value};

use super::clashes::are_alike;

/// Afterwards each call has the type of its callee, and the location that LLVM demands of it.
pub fn mend(module: &Module<'_>) {
    for callee in module.functions().filter(|function| !function.linkage().is_local()) {
        call_without_casts(callee);
        for call in callee.calls() {
            if callee.subprogram().is_some() && call.location().is_none() {
                locate(call);
            }
            let ty = call.call_type();
            if ty != callee.value_type() && !ty.is_variadic() && are_alike(ty, callee.value_type())
            {
                retype(call, callee);
            }
        }
    }
}

/// HIP and OpenMP keep functions in an address space of their own, and SPIR-V keeps them in none.
/// LLVM joins a declaration in one with a definition in another by a cast.
fn call_without_casts(callee: Function<'_>) {
    let users = callee.uses().into_iter().map(|used| used.user());
    for cast in users.filter(|user| user.is(Opcode::AddrSpaceCast)) {
        for used in cast.uses() {
            let user = used.user();
            if user.is(Opcode::Call) && used.index() + 1 == user.operand_count() {
                user.set_operand(used.index(), *callee);
            }
        }
    }
    callee.drop_dead_users();
}

/// A call from one function with debug information to another needs a location. Line 0 is no line.
fn locate(call: Value<'_>) {
    if let Some(scope) = call.function().subprogram() {
        call.set_location(Node::new(Kind::Location).with(Link::Scope, scope).make(call.cx()));
    }
}

/// Replaces a call whose types are only [alike](are_alike) those of the callee.
fn retype<'c>(call: Value<'c>, callee: Function<'c>) {
    let builder = Builder::before(call);
    let mut args = Vec::new();
    for (arg, param) in call.args().zip(callee.params()) {
        args.push(reinterpret(&builder, arg, param.ty()));
    }
    let new = builder.call(callee, &args).copy_attachments(call);
    new.copy_attributes(call);
    new.set_convention(call.convention());
    call.replace(reinterpret(&builder, new, call.ty()));
}

/// The same bytes as another type. LLVM has no cast for aggregates, so all pass through memory.
fn reinterpret<'c>(builder: &Builder<'c>, value: Value<'c>, ty: Type<'c>) -> Value<'c> {
    if value.ty() == ty {
        return value;
    }
    let place = builder.temporary(value.ty());
    builder.store(value, place);
    builder.load(ty, place)
}
