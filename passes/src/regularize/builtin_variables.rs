//! The spellings of built-in variables that front ends and the reverse translation use.

use error::{Kind, Result};
use ir::{Builder, Linkage, Module, Opcode, Value, space};

const PREFIX: &str = "__spirv_BuiltIn";

/// Afterwards built-in variables are in the input address space. SYCL declares them as global
/// memory. It needs constant expressions to be instructions.
pub fn move_builtin_variables(module: &Module<'_>) -> Result<()> {
    for old in module
        .globals()
        .filter(|global| global.space() != space::INPUT && global.name().starts_with(PREFIX))
    {
        old.drop_dead_users();
        if old.users().iter().any(|user| !user.is_instruction()) {
            continue;
        }
        let new = module.add_global("", old.value_type(), space::INPUT);
        new.copy_properties(*old);
        new.set_linkage(Linkage::External);
        new.set_read_only(true);
        new.take_name(*old);
        new.move_before(Some(old));
        read_through(*old, *new)?;
        old.erase();
    }
    Ok(())
}

/// Makes all that reads through `old` read through `new`.
fn read_through<'c>(old: Value<'c>, new: Value<'c>) -> Result<()> {
    let (mut pending, mut replaced) = (vec![(old, new)], Vec::new());
    while let Some((old, new)) = pending.pop() {
        for user in old.users() {
            match user.opcode() {
                Some(Opcode::Load) => {
                    user.set_operand(0, new);
                    continue;
                }
                Some(Opcode::BitCast | Opcode::AddrSpaceCast) => pending.push((user, new)),
                Some(Opcode::GetElementPtr) => {
                    let (builder, indices) =
                        (Builder::before(user), user.operands().skip(1).collect::<Vec<_>>());
                    builder.set_folding(false);
                    pending.push((
                        user,
                        builder.gep(user.source_type(), new, &indices, user.is_in_bounds()),
                    ));
                }
                _ => {
                    return Err(user.error(
                        Kind::InvalidInstruction,
                        "a built-in variable can only be loaded from",
                    ));
                }
            }
            replaced.push(user);
        }
    }
    replaced.into_iter().for_each(Value::erase);
    Ok(())
}

/// The reverse translation rebuilds a built-in vector from one call for each lane, also to take
/// just one lane from it. Afterwards that is one call again, or each round trip would triple it.
pub fn fold_builtin_vectors(module: &Module<'_>) {
    for function in module.functions().filter(|f| f.is_declaration() && f.name().contains(PREFIX)) {
        let calls = function.calls();
        let inserts = calls
            .iter()
            .filter_map(|call| call.only_user().filter(|user| user.is(Opcode::InsertElement)));
        let extracts: Vec<_> = inserts
            .clone()
            .flat_map(Value::users)
            .filter(|user| user.is(Opcode::ExtractElement))
            .collect();
        let inserts: Vec<_> = inserts.collect();
        if extracts.is_empty() {
            continue;
        }
        for extract in extracts {
            if let Some(lane) = inserted_lane(extract) {
                // The emitter guards the lane's index again.
                let is_guard = |user: &Value<'_>| {
                    user.is(Opcode::Select)
                        && user.operand(0).as_int() == Some(1)
                        && user.operand(1) == extract
                };
                extract.only_user().filter(is_guard).inspect(|guard| guard.replace(extract));
                extract.replace(lane);
            }
        }
        crate::erase_all_dead(inserts);
        calls.into_iter().filter(|call| !call.is_used()).for_each(Value::erase);
    }
}

fn inserted_lane(extract: Value<'_>) -> Option<Value<'_>> {
    let (mut vector, lane) = (extract.operand(0), extract.operand(1).as_int()?);
    for _ in 0..vector.ty().len() {
        if !vector.is(Opcode::InsertElement) {
            break;
        }
        if vector.operand(2).as_int()? == lane {
            return Some(vector.operand(1));
        }
        vector = vector.operand(0);
    }
    None
}
