//! Translation passes some values through memory, and the way back does the same with others.

use ir::{Builder, Function, Opcode, Ordering, TypeKind, Value};
use rustc_hash::FxHashMap;

/// Removes each variable that lives in one block, where each store to it is read exactly once.
/// Other variables stay, so that even a change to a store that nothing reads is a difference.
pub fn remove(function: Function<'_>) -> bool {
    let (mut variables, mut accesses) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
    for it in function.instructions() {
        let pointer = match it.opcode() {
            Some(Opcode::Alloca) => {
                variables.push(it);
                continue;
            }
            Some(Opcode::Load) => it.operand(0),
            Some(Opcode::Store) => it.operand(1),
            _ => continue,
        };
        if !it.is_volatile() && it.ordering() == Ordering::NotAtomic {
            accesses.entry(pointer).or_default().push(it);
        }
    }
    let mut has_changed = false;
    for variable in variables {
        let all = accesses.remove(&variable).unwrap_or_default();
        let (pairs, rest) = all.as_chunks();
        let is_temporary = rest.is_empty()
            && all.len() == variable.uses().len()
            && pairs
                .iter()
                .all(|&[store, load]| is_pair(store, load) && load.block() == all[0].block());
        for &[store, load] in pairs.iter().filter(|_| is_temporary) {
            load.replace(retyped(store.operand(0), load));
            store.erase();
            has_changed = true;
        }
    }
    has_changed
}

fn is_pair<'c>(store: Value<'c>, load: Value<'c>) -> bool {
    let is_in_order =
        store.is(Opcode::Store) && load.is(Opcode::Load) && store.block() == load.block();
    is_in_order && {
        let (written, read) = (store.operand(0).ty(), load.ty());
        let is_twin = written.kind() == TypeKind::Struct
            && (read.kind(), read.is_packed()) == (TypeKind::Struct, written.is_packed())
            && written.fields().eq(read.fields());
        // In unreachable code a load may even feed the store before it.
        (written == read || is_twin) && store.operand(0) != load
    }
}

/// A value as the type of a load, which may be a struct of the same fields and another name.
fn retyped<'c>(value: Value<'c>, load: Value<'c>) -> Value<'c> {
    if value.ty() == load.ty() {
        return value;
    }
    let builder = Builder::before(load);
    (0..load.ty().len() as u32).fold(load.ty().undef(), |whole, index| {
        builder.insert_value(whole, builder.extract_value(value, &[index]), &[index])
    })
}
