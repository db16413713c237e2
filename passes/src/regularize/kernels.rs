//! Kernels that are also called. Neither SPIR-V nor LLVM allows a call of a kernel.

use ir::{Builder, Convention, Function, Linkage, Module, Opcode, Value};

/// Afterwards no call of a kernel has the convention `spir_kernel`. Clang 19 writes such calls, and
/// the verifier of a later LLVM rejects them, so the module need not be valid yet.
pub fn mend_kernel_calls(module: &Module<'_>) {
    let kernels = module.functions().filter(|function| function.is_kernel());
    for callee in kernels.map(|kernel| *kernel).chain(module.aliases()) {
        for user in callee.users() {
            if user.is(Opcode::Call) && user.convention() == Convention::SpirKernel {
                user.set_convention(Convention::SpirFunc);
            }
        }
    }
}

/// Afterwards no kernel is called: see [`split_called_kernel`].
pub fn split_called_kernels(module: &Module<'_>) {
    for kernel in module.functions().filter(|function| function.is_kernel()) {
        split_called_kernel(module, kernel, ".body");
    }
}

/// Moves the body of a kernel that is called to an internal function, which both the kernel and
/// its callers then call. That function has the kernel's name and `suffix`; LLVM adds a number if
/// the name is taken.
///
/// Returns the kernel's call of the function, or `None` if the kernel has no body or no caller.
pub fn split_called_kernel<'c>(
    module: &Module<'c>,
    kernel: Function<'c>,
    suffix: &str,
) -> Option<Value<'c>> {
    let calls = kernel.calls();
    if calls.is_empty() || kernel.is_declaration() {
        return None;
    }

    let body = module.add_function(&format!("{}{suffix}", kernel.name()), kernel.value_type());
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
    let call = builder.call(body, &kernel.params().collect::<Vec<_>>());
    builder.ret((!call.ty().is_void()).then_some(call));
    Some(call)
}
