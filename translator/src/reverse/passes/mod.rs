//! The rewrites of a module that has been built from SPIR-V, as a list.

mod builtin_variables;

use error::{Kind, Result};
use ir::Module;
use passes::Cascade;

use crate::pipeline::verify_after;
use crate::{Environment, ToLlvm};

/// A rewrite of the LLVM IR that was built from SPIR-V.
#[derive(Clone, Copy, Debug)]
pub struct ReversePass {
    name: &'static str,
    run: fn(&Module<'_>, &ToLlvm) -> Result<()>,
}

impl ReversePass {
    /// The name that `--passes` and `--print-after` take.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Runs this pass alone.
    pub fn run(self, module: &Module<'_>, options: &ToLlvm) -> Result<()> {
        (self.run)(module, options)
    }
}

/// The passes of [`to_llvm`](crate::to_llvm), in order.
pub const REVERSE_PASSES: &[ReversePass] = &[
    // First, because the verifier refuses a call of a kernel.
    ReversePass { name: "split-called-kernels", run: split_called_kernels },
    ReversePass { name: "raise-builtin-variables", run: builtin_variables::raise },
    ReversePass { name: "remove-unused-functions", run: remove_unused_functions },
    ReversePass { name: "raise-enqueues", run: raise_enqueues },
];

/// Is told the name of each stage of a translation to LLVM IR when it ends, and shown the module.
pub type ReverseObserver<'a> = &'a mut dyn FnMut(&'static str, &Module<'_>);

/// Runs the passes in order. A debug build names the pass that breaks a valid module.
pub(super) fn run(
    module: &Module<'_>,
    options: &ToLlvm,
    passes: &[ReversePass],
    after: ReverseObserver<'_>,
) -> Result<()> {
    // Bad input can be built into invalid IR, which is no fault of a pass.
    let is_valid = || cfg!(debug_assertions) && module.verify(Kind::Unverifiable).is_ok();
    let mut must_stay_valid = is_valid();
    for pass in passes {
        pass.run(module, options)?;
        after(pass.name, module);
        if must_stay_valid {
            verify_after(pass.name, module)?;
        } else {
            must_stay_valid = is_valid();
        }
    }
    Ok(())
}

/// Afterwards no kernel is called: its body moves to a function that it and its callers call.
fn split_called_kernels(module: &Module<'_>, _: &ToLlvm) -> Result<()> {
    for kernel in module.functions().filter(|function| function.is_kernel()) {
        if let Some(call) = passes::split_called_kernel(module, kernel, "") {
            call.copy_attributes(*kernel);
        }
    }
    Ok(())
}

/// Afterwards the declarations and internal functions that had no use are gone, kernels aside.
fn remove_unused_functions(module: &Module<'_>, _: &ToLlvm) -> Result<()> {
    passes::erase_unused_functions(module, Cascade::No, |function| {
        (function.is_declaration() || function.linkage().is_local()) && !function.is_kernel()
    });
    Ok(())
}

/// Afterwards kernel queries, and in OpenCL's environments enqueues, are the calls that clang writes.
fn raise_enqueues(module: &Module<'_>, options: &ToLlvm) -> Result<()> {
    passes::raise_enqueues(module, options.environment != Environment::SpirvIr)
}
