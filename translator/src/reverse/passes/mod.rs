//! The rewrites of a module that has been built from SPIR-V, as a list.

mod address_spaces;
mod builtin_addresses;
mod builtin_variables;
mod convergent;
mod tables;

use error::{Kind, Result};
use ir::Module;
use passes::Cascade;

pub use self::convergent::CONVERGENT;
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

/// The pass that only makes the output smaller.
pub const SHARE_TABLES: &str = "share-tables";

/// The passes of [`to_llvm`](crate::to_llvm), in order.
pub const REVERSE_PASSES: &[ReversePass] = &[
    // First, because the verifier refuses a call of a kernel.
    ReversePass { name: "split-called-kernels", run: split_called_kernels },
    ReversePass { name: "raise-builtin-variables", run: builtin_variables::raise },
    ReversePass { name: "remove-unused-functions", run: remove_unused_functions },
    ReversePass { name: "raise-enqueues", run: raise_enqueues },
    ReversePass { name: "mark-convergent", run: convergent::mark_callers },
    ReversePass { name: SHARE_TABLES, run: tables::share },
    ReversePass { name: "renumber-address-spaces", run: address_spaces::renumber },
];

/// Is told the name of each stage of a translation to LLVM IR when it ends, and shown the module.
pub type ReverseObserver<'a> = &'a mut dyn FnMut(&'static str, &Module<'_>);

/// Runs the passes in order. A debug build verifies the module after each.
pub(super) fn run(
    module: &Module<'_>,
    options: &ToLlvm,
    passes: &[ReversePass],
    after: ReverseObserver<'_>,
) -> Result<()> {
    if cfg!(debug_assertions) {
        return run_verifying(module, options, passes, after);
    }
    for pass in passes {
        pass.run(module, options)?;
        after(pass.name, module);
    }
    Ok(())
}

/// Runs the passes in order. One that breaks a valid module is named in an internal error.
pub(super) fn run_verifying(
    module: &Module<'_>,
    options: &ToLlvm,
    passes: &[ReversePass],
    after: ReverseObserver<'_>,
) -> Result<()> {
    // Bad input can be built into invalid IR, which is no fault of a pass.
    let is_valid = || module.verify(Kind::Unverifiable).is_ok();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_pass_that_breaks_a_valid_module_is_blamed() {
        let erase_returns = |module: &Module<'_>, _: &ToLlvm| {
            module.functions().flat_map(ir::Function::instructions).for_each(ir::Value::erase);
            Ok(())
        };
        let faulty = [ReversePass { name: "erase-returns", run: erase_returns }];
        let context = ir::Context::new();
        let module = context.parse(b"define void @f() { ret void }", "f.ll").unwrap();
        let run = || run_verifying(&module, &ToLlvm::default(), &faulty, &mut |_, _| {});
        let error = run().unwrap_err();
        assert_eq!(error.kind(), Kind::Internal);
        assert!(error.message().starts_with("the pass erase-returns left invalid IR"), "{error}");
        // The second run finds the module invalid already.
        assert_eq!(run(), Ok(()));
    }
}
