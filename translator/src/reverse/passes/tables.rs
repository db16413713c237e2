//! A long constant that several functions store, as each does with a table in private memory.
//!
//! SPIR-V lists it once. LLVM's bitcode and text would list it again for each function.

use error::Result;
use ir::{Builder, Linkage, Module, Opcode, Slot, Value, ValueKind, space};
use rustc_hash::FxHashMap;

use crate::ToLlvm;

/// Up to this size a constant stays in its stores.
const MAX_REPEATED_BYTES: u64 = 1024;

/// Afterwards such a constant is in constant memory, and is copied from there.
pub fn share<'c>(module: &Module<'c>, _: &ToLlvm) -> Result<()> {
    let is_long = |value: Value<'c>| {
        matches!(value.kind(), ValueKind::Aggregate | ValueKind::Data)
            && module.size_of(value.ty()) > MAX_REPEATED_BYTES
    };
    let instructions = module.functions().flat_map(|function| function.instructions());
    let stores: Vec<_> =
        instructions.filter(|it| it.is(Opcode::Store) && is_long(it.operand(0))).collect();
    let mut counts = FxHashMap::default();
    for store in &stores {
        *counts.entry(store.operand(0)).or_insert(0) += 1;
    }
    let mut tables = FxHashMap::default();
    for store in stores.into_iter().filter(|store| counts[&store.operand(0)] > 1) {
        let contents = store.operand(0);
        let table = *tables.entry(contents).or_insert_with(|| table_of(module, contents));
        copy_instead(module, store, table);
    }
    Ok(())
}

fn table_of<'c>(module: &Module<'c>, contents: Value<'c>) -> Value<'c> {
    let table = module.add_global("", contents.ty(), space::CONSTANT);
    table.set_initializer(contents);
    table.set_read_only(true);
    table.set_linkage(Linkage::Private);
    table.set_unnamed_addr();
    table.aligned(module.align_of(contents.ty()))
}

fn copy_instead<'c>(module: &Module<'c>, store: Value<'c>, table: Value<'c>) {
    let cx = module.cx();
    let target = store.operand(1);
    let size = module.size_type().const_int(module.store_size_of(table.value_type()));
    let memcpy = module.intrinsic("llvm.memcpy", &[target.ty(), table.ty(), size.ty()]);
    let args = [target, table, size, cx.const_bool(store.is_volatile())];
    let copy = Builder::before(store).call(memcpy, &args);
    for (index, aligned) in (0..).zip([store, table]) {
        copy.add_attribute(
            Slot::Param(index),
            cx.int_attribute("align", aligned.alignment().into()),
        );
    }
    store.erase();
}
