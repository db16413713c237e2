//! The module's list of functions.

use ir::{Block, Module, Opcode};

use crate::dead::{Cascade, erase_unused_functions};

/// Afterwards every declaration and internal function, kernels aside, has a use.
pub fn remove_unused_functions(module: &Module<'_>) {
    forget_personalities(module);
    erase_unused_functions(module, Cascade::Yes, |function| {
        function.is_declaration() || (function.linkage().is_local() && !function.is_kernel())
    });
}

/// A personality only matters to exceptions, which the emitter refuses where they are. It must not
/// keep `__gxx_personality_v0` in the module, which would be refused first, for being variadic.
fn forget_personalities(module: &Module<'_>) {
    let mut has_exceptions = false;
    for function in module.functions().filter(|function| function.has_personality()) {
        if function.blocks().any(needs_personality) {
            has_exceptions = true;
        } else {
            function.drop_personality();
        }
    }
    if !has_exceptions {
        return;
    }
    // The verifier demands a personality of the remaining functions, but takes a null one.
    for declaration in module.functions().filter(|function| function.is_declaration()) {
        let is_only_a_personality = declaration.is_used()
            && declaration.users().iter().all(|user| user.as_function().is_some());
        if is_only_a_personality {
            declaration.replace_uses(declaration.ty().zero());
        }
    }
}

/// Whether a block catches or resumes an exception. `Other` stands for the funclet pads.
fn needs_personality(block: Block<'_>) -> bool {
    let first = block.instructions().find(|instruction| !instruction.is(Opcode::Phi));
    matches!(first.and_then(|first| first.opcode()), Some(Opcode::LandingPad | Opcode::Other))
        || block.terminator().is_some_and(|last| last.is(Opcode::Resume))
}

/// Afterwards no alloca that is only loaded and stored remains.
pub fn promote_allocas(module: &Module<'_>) {
    for function in module.functions() {
        function.promote_allocas();
    }
}
