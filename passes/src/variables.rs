//! Replacing a variable, whose type and address space LLVM cannot change.

use ir::{Global, Module, Type, Value};

/// A nameless variable like `model`, and next to it. It has the same contents if they fit `ty`.
pub fn twin<'c>(module: &Module<'c>, model: Global<'c>, ty: Type<'c>, space: u32) -> Global<'c> {
    let new = module.add_global("", ty, space);
    new.copy_properties(*model);
    new.set_read_only(model.is_read_only());
    if let Some(contents) = model.initializer().filter(|contents| contents.ty() == ty) {
        new.set_initializer(contents);
    }
    new.move_before(Some(model));
    new
}

/// Gives the uses of each variable to the address beside it, and erases the variable.
pub fn replace_variables<'c>(module: &Module<'c>, replacements: Vec<(Global<'c>, Value<'c>)>) {
    let pairs: Vec<_> = replacements.iter().map(|&(old, new)| [*old, new]).collect();
    module.replace_symbols(&pairs);
    for (old, _) in replacements {
        old.erase();
    }
}
