//! The module's list of functions.

use ir::{Convention, Linkage};

use crate::reverse::functions::forward_to;

/// LLVM allows no call of a kernel, so one that is called gives its body to a plain function.
pub fn split_called_kernels(module: &ir::Module<'_>) {
    for kernel in module.functions().filter(|function| function.is_kernel()) {
        let calls = kernel.calls();
        if calls.is_empty() || kernel.is_declaration() {
            continue;
        }
        let plain = module.add_function(&kernel.name(), kernel.value_type());
        plain.set_linkage(Linkage::Internal);
        plain.set_convention(Convention::SpirFunc);
        plain.copy_attributes(*kernel);
        plain.take_body(kernel);
        let debug = module.cx().metadata_kind("dbg");
        plain.attach(debug, kernel.attachment(debug));
        kernel.attach(debug, None);
        for (old, new) in kernel.params().zip(plain.params()) {
            old.replace_uses(new.named(old.name_bytes()));
        }
        for call in calls {
            call.set_operand(call.operand_count() - 1, *plain);
            call.set_convention(Convention::SpirFunc);
        }
        forward_to(kernel, plain);
    }
}

/// Afterwards the declarations and internal functions that had no use are gone.
pub fn remove_unused(module: &ir::Module<'_>) {
    for function in module.functions() {
        if function.is_declaration() || function.linkage().is_local() {
            function.drop_dead_users();
            if !function.is_used() && !function.is_kernel() {
                function.erase();
            }
        }
    }
}
