//! A constant `getelementptr` over a type that SPIR-V lays out otherwise steps over bytes instead.

use error::{Kind, Result};
use ir::{Builder, Function, Module, Opcode, Value};
use rustc_hash::FxHashSet;

use super::legalizer::Legalizer;
use super::regions::is_compound;

/// Afterwards each constant address has the offset that the data layout gives it.
pub fn count_in_bytes(legalizer: &Legalizer<'_, '_>) -> Result<()> {
    let module = legalizer.module;
    // Replacing a constant remakes those that contain it, so they come first.
    for (constant, place) in innermost_first(roots(legalizer)).into_iter().rev() {
        if constant.is(Opcode::GetElementPtr) && legalizer.lacks_layout(constant.source_type()) {
            let why = "The offset of this constant address must be a number, as SPIR-V lays out \
                       the type that it indexes otherwise.";
            let address = in_bytes(module, constant);
            constant
                .replace_uses(address.ok_or_else(|| place.error(Kind::InvalidInstruction, why))?);
        }
    }
    Ok(())
}

fn in_bytes<'c>(module: &Module<'c>, gep: Value<'c>) -> Option<Value<'c>> {
    let bytes = module.constant_offset(gep).filter(|_| gep.ty().is_pointer())?;
    let offset = module.size_type().const_signed(bytes);
    let cx = module.cx();
    Some(Builder::new(cx).gep(cx.i8(), gep.operand(0), &[offset], gep.is_in_bounds()))
}

/// The constants that may contain an address, each with a place to name in an error.
fn roots<'c>(legalizer: &Legalizer<'_, 'c>) -> Vec<(Value<'c>, Value<'c>)> {
    let module = legalizer.module;
    let mut roots = Vec::new();
    let mut seen = FxHashSet::default();
    for global in module.globals() {
        roots.extend(global.initializer().map(|contents| (contents, *global)));
        // The use lists lead to the aggregates in instructions, with no walk over those.
        global.drop_dead_users();
        let mut users = global.users();
        while let Some(user) = users.pop() {
            if is_compound(user) && seen.insert(user) {
                roots.push((user, *global));
                users.extend(user.users());
            }
        }
    }
    if legalizer.options.keeps_constant_expressions {
        for instruction in module.functions().flat_map(Function::instructions) {
            let constants = instruction.operands().filter(|&operand| is_compound(operand));
            roots.extend(constants.map(|constant| (constant, instruction)));
        }
    }
    roots
}

/// The expressions and aggregates in `roots`, each after those that it contains.
fn innermost_first<'c>(roots: Vec<(Value<'c>, Value<'c>)>) -> Vec<(Value<'c>, Value<'c>)> {
    let mut order = Vec::new();
    let mut seen = FxHashSet::default();
    let mut is_new = |constant: &Value<'c>| is_compound(*constant) && seen.insert(*constant);
    for (root, place) in roots {
        let mut path = Vec::from_iter(Some(root).filter(&mut is_new).map(|it| (it, it.operands())));
        while let Some((constant, operands)) = path.last_mut() {
            if let Some(inner) = operands.find(&mut is_new) {
                path.push((inner, inner.operands()));
            } else {
                order.push((*constant, place));
                path.pop();
            }
        }
    }
    order
}
