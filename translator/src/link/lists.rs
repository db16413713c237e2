//! The lists that LLVM concatenates, such as `@llvm.global_ctors`.
//!
//! It demands that their address spaces and sections agree, and each producer has its own.

use ir::{Builder, Global, Linkage, Module, Type, TypeKind, Value, space};

use super::units::Unit;

/// Afterwards the lists of one name can be joined.
pub fn make_alike(units: &[Unit<'_, '_>]) {
    for name in ["llvm.global.annotations", "llvm.global_ctors", "llvm.global_dtors"] {
        let lists = lists_named(units, name);
        // A list in private memory would not be emitted.
        let model = lists.iter().rev().max_by_key(|(_, list)| list.space() != space::PRIVATE);
        let Some(&(_, model)) = model else { continue };
        for (module, list) in lists.into_iter().filter(|&(_, list)| list != model) {
            reshape(module, list, model);
        }
    }

    // These lists are emitted as they are, and no pointer of SPIR-V can hold every other. So one
    // that is unlike the first is dropped. Its members stay.
    for name in ["llvm.used", "llvm.compiler.used"] {
        let mut first = None;
        for (_, list) in lists_named(units, name) {
            list.set_section("llvm.metadata");
            let shape = (list.space(), list.value_type().element(), list.alignment());
            if *first.get_or_insert(shape) != shape {
                list.erase();
            }
        }
    }
}

/// The lists of this name that only the compiler reads, with their modules.
fn lists_named<'u, 'c>(units: &'u [Unit<'_, 'c>], name: &str) -> Vec<(&'u Module<'c>, Global<'c>)> {
    let mut lists = Vec::new();
    for unit in units {
        let Some(list) = unit.module.global(name) else { continue };
        list.drop_dead_users();
        if list.linkage() == Linkage::Appending && !list.is_used() {
            lists.push((&unit.module, list));
        }
    }
    lists
}

/// Replaces a list of structs by one that has the address spaces and the section of `model`.
fn reshape<'c>(module: &Module<'c>, list: Global<'c>, model: Global<'c>) {
    let ty = model.value_type().element();
    let Some(old) = list.initializer() else { return };
    let entries: Option<Vec<_>> = old.operands().map(|entry| reshape_entry(entry, ty)).collect();
    // LLVM's linker reports lists that differ in more.
    let Some(entries) = entries else { return };
    let name = list.name().into_owned();
    list.erase();
    let array = ty.array(entries.len() as u64);
    let new = module.add_global(&name, array, model.space());
    new.set_linkage(Linkage::Appending);
    new.set_section(&model.section());
    new.set_initializer(array.const_aggregate(&entries));
}

fn reshape_entry<'c>(entry: Value<'c>, ty: Type<'c>) -> Option<Value<'c>> {
    let is_struct = |ty: Type<'c>| ty.kind() == TypeKind::Struct;
    if !is_struct(ty) || !is_struct(entry.ty()) || entry.ty().len() != ty.len() {
        return None;
    }
    let mut members = Vec::new();
    for (index, field) in (0..).zip(ty.fields()) {
        let member = entry.member(index)?;
        if member.ty() == field {
            members.push(member);
        } else if !member.ty().is_pointer() || !field.is_pointer() {
            return None;
        } else if member.is_zero() {
            members.push(field.zero());
        } else {
            members.push(Builder::new(ty.cx()).to_space(member.strip_casts(), field.space()?));
        }
    }
    Some(ty.const_aggregate(&members))
}
