//! The spelling of built-in variables that the reverse translation uses.

use ir::{Module, Opcode, Value};

const PREFIX: &str = "__spirv_BuiltIn";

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
        crate::dead::erase_dead_copies(inserts);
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
