//! Removes the variables through which a translation passes a value, in either direction:
//!
//! ```llvm
//! store %struct.S %value, ptr %temporary
//! %same = load %struct.S, ptr %temporary
//! ```

use ir::{Builder, Function, Opcode, Ordering, TypeKind, Value};
use rustc_hash::FxHashMap;

/// Removes each variable that lives in one block, where each store to it is read exactly once.
/// Other variables stay, so that even a change to a store that nothing reads is a difference.
pub fn remove(function: Function<'_>) -> bool {
    let mut variables = Vec::new();
    let mut accesses = FxHashMap::<_, Vec<_>>::default();
    for inst in function.instructions() {
        let pointer = match inst.opcode() {
            Some(Opcode::Alloca) => {
                variables.push(inst);
                continue;
            }
            Some(Opcode::Load) => inst.operand(0),
            Some(Opcode::Store) => inst.operand(1),
            _ => continue,
        };
        if !inst.is_volatile() && inst.ordering() == Ordering::NotAtomic {
            accesses.entry(pointer).or_default().push(inst);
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
        if !is_temporary {
            continue;
        }
        for &[store, load] in pairs {
            load.replace(retyped(store.operand(0), load));
            store.erase();
            has_changed = true;
        }
    }
    has_changed
}

/// Whether these are a store and a load in one block, of the same type or of twin structs.
fn is_pair<'c>(store: Value<'c>, load: Value<'c>) -> bool {
    if !store.is(Opcode::Store) || !load.is(Opcode::Load) || store.block() != load.block() {
        return false;
    }
    let written = store.operand(0).ty();
    let read = load.ty();
    let is_twin = written.kind() == TypeKind::Struct
        && read.kind() == TypeKind::Struct
        && written.is_packed() == read.is_packed()
        && written.fields().eq(read.fields());
    // In unreachable code a load may even feed the store before it.
    (written == read || is_twin) && store.operand(0) != load
}

/// A value as the type of a load, which may be a struct of the same fields and another name.
fn retyped<'c>(value: Value<'c>, load: Value<'c>) -> Value<'c> {
    if value.ty() == load.ty() {
        return value;
    }
    let builder = Builder::before(load);
    let mut whole = load.ty().undef();
    for index in 0..load.ty().len() as u32 {
        whole = builder.insert_value(whole, builder.extract_value(value, &[index]), &[index]);
    }
    whole
}
