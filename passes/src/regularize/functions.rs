//! The module's list of functions.

use ir::Module;

use crate::dead::{Cascade, erase_unused_functions};

/// Afterwards nothing uses an alias.
pub fn resolve_aliases(module: &Module<'_>) {
    for alias in module.aliases() {
        alias.replace_uses(alias.operand(0));
    }
}

/// Afterwards every declaration and internal function, kernels aside, has a use.
pub fn remove_unused_functions(module: &Module<'_>) {
    // A personality only matters to exceptions, which are refused.
    for function in module.functions().filter(|function| !function.is_declaration()) {
        function.drop_personality();
    }
    erase_unused_functions(module, Cascade::Yes, |function| {
        function.is_declaration() || (function.linkage().is_local() && !function.is_kernel())
    });
}

/// Afterwards no alloca that is only loaded and stored remains.
pub fn promote_allocas(module: &Module<'_>) {
    for function in module.functions() {
        function.promote_allocas();
    }
}
