//! The module's list of functions.

use ir::{Builder, Convention, Function, Linkage, Module};
use rustc_hash::FxHashSet;

/// Afterwards nothing uses an alias.
pub fn resolve_aliases(module: &Module<'_>) {
    for alias in module.aliases() {
        alias.replace_uses(alias.operand(0));
    }
}

/// Afterwards every declaration and internal function, kernels aside, has a use.
pub fn remove_unused_functions(module: &Module<'_>) {
    // A personality only matters to exceptions, which are refused.
    module
        .functions()
        .filter(|function| !function.is_declaration())
        .for_each(Function::drop_personality);
    let (mut pending, mut erased): (Vec<_>, _) =
        (module.functions().collect(), FxHashSet::default());
    while let Some(function) = pending.pop() {
        if erased.contains(&function) || !is_removable(function) {
            continue;
        }
        function.drop_dead_users();
        if !function.is_used() {
            let operands = function.instructions().flat_map(|instruction| instruction.operands());
            pending.extend(operands.filter_map(|operand| operand.strip_casts().as_function()));
            erased.insert(function);
            function.erase();
        }
    }
}

fn is_removable(function: Function<'_>) -> bool {
    function.is_declaration() || (function.linkage().is_local() && !function.is_kernel())
}

/// Afterwards no kernel is called, which SPIR-V forbids: its body moves to a function that both
/// the kernel and its callers call.
pub fn split_called_kernels(module: &Module<'_>) {
    for kernel in module.functions().filter(|f| f.is_kernel() && !f.is_declaration()) {
        let calls = kernel.calls();
        if calls.is_empty() {
            continue;
        }
        let body = module.add_function(&format!("{}.body", kernel.name()), kernel.value_type());
        body.copy_attributes(*kernel);
        body.set_linkage(Linkage::Internal);
        body.set_convention(Convention::SpirFunc);
        body.take_body(kernel);
        let subprogram = module.cx().metadata_kind("dbg");
        body.attach(subprogram, kernel.attachment(subprogram));
        kernel.attach(subprogram, None);
        for (outer, inner) in kernel.params().zip(body.params()) {
            outer.replace_uses(inner.named(outer.name_bytes()));
        }
        for call in calls {
            call.set_operand(call.operand_count() - 1, *body);
            call.set_convention(Convention::SpirFunc);
        }
        let builder = Builder::new(module.cx());
        builder.go_to_end(kernel.append_block(""));
        builder.call(body, &kernel.params().collect::<Vec<_>>());
        builder.ret(None);
    }
}

/// Afterwards no alloca that is only loaded and stored remains.
pub fn promote_allocas(module: &Module<'_>) {
    module
        .functions()
        .filter(|function| !function.is_declaration())
        .for_each(Function::promote_allocas);
}
