//! The rewrites of a module that has been built from SPIR-V, as a list.

mod builtin_variables;
mod functions;

use error::{Error, Kind, Result};
use ir::Module;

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
    ReversePass {
        name: "split-called-kernels",
        run: |module, _| {
            functions::split_called_kernels(module);
            Ok(())
        },
    },
    ReversePass { name: "raise-builtin-variables", run: builtin_variables::raise },
    ReversePass {
        name: "remove-unused-functions",
        run: |module, _| {
            functions::remove_unused(module);
            Ok(())
        },
    },
    ReversePass {
        name: "raise-enqueues",
        run: |module, options| {
            passes::raise_enqueues(module, options.environment != Environment::SpirvIr)
        },
    },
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
    let mut was_valid = cfg!(debug_assertions) && module.verify(Kind::Unverifiable).is_ok();
    for pass in passes {
        pass.run(module, options)?;
        after(pass.name, module);
        if cfg!(debug_assertions) {
            match module.verify(Kind::Unverifiable) {
                Err(error) if was_valid => {
                    let message = format!("the pass {} broke the module: {error}", pass.name);
                    return Err(Error::new(Kind::Unverifiable, message));
                }
                verdict => was_valid = verdict.is_ok(),
            }
        }
    }
    Ok(())
}
