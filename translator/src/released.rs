//! The interface of version 0.1.0 that is built on the handles of `ir`.
//!
//! Safe code can use such a handle after its value is freed, so these items are deprecated and
//! hidden. They stay, under the same paths and with the same behaviour.
#![allow(deprecated)]

use ::ir::{Context, Module};
use error::Result;

use crate::{ToLlvm, ToSpirv, internal};

#[doc(hidden)]
#[deprecated(note = "its handles can dangle; use `Context` and `Module`")]
pub mod ir {
    pub use ::ir::*;
}

#[doc(hidden)]
#[deprecated(note = "use `Module::to_spirv`")]
pub fn to_spirv(module: &Module<'_>, options: &ToSpirv) -> Result<spirv::Module> {
    internal::to_spirv(module, options)
}

#[doc(hidden)]
#[deprecated(note = "use `Module::to_spirv`")]
pub fn to_spirv_observed(
    module: &Module<'_>,
    options: &ToSpirv,
    after: Observer<'_>,
) -> Result<spirv::Module> {
    internal::to_spirv_observed(module, options, after)
}

#[doc(hidden)]
#[deprecated(note = "use `Module::regularize`")]
pub fn regularize(module: &Module<'_>, options: &ToSpirv) -> Result<()> {
    internal::regularize(module, options)
}

#[doc(hidden)]
#[deprecated(note = "use `Module::regularize`")]
pub fn regularize_observed(
    module: &Module<'_>,
    options: &ToSpirv,
    after: Observer<'_>,
) -> Result<()> {
    internal::regularize_observed(module, options, after)
}

#[doc(hidden)]
#[deprecated(note = "use `Module::from_spirv`")]
pub fn to_llvm<'c>(
    context: &'c Context,
    input: &spirv::Module,
    options: &ToLlvm,
) -> Result<Module<'c>> {
    internal::to_llvm(context, input, options)
}

#[doc(hidden)]
#[deprecated(note = "the methods of `Module` take no observer")]
pub type Observer<'a> = &'a mut dyn FnMut(&'static str);

/// A rewrite of LLVM IR.
// Rustdoc omits the auto traits of a hidden type, and cargo-semver-checks would report them lost.
#[deprecated(note = "passes take handles that can dangle; use `Module::regularize`")]
#[derive(Clone, Copy, Debug)]
pub struct Pass(internal::Pass);

impl Pass {
    /// The name that `--passes` and `--print-after` take.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// Runs this pass alone, on a module that passes the verifier.
    pub fn run(self, module: &Module<'_>, options: &ToSpirv) -> Result<()> {
        self.0.run(module, options)
    }
}

#[doc(hidden)]
#[deprecated(note = "passes take handles that can dangle; use `Module::regularize`")]
pub const PASSES: &[Pass] = &{
    // A constant cannot use an iterator.
    let mut passes = [Pass(internal::PASSES[0]); internal::PASSES.len()];
    let mut index = 1;
    while index < passes.len() {
        passes[index] = Pass(internal::PASSES[index]);
        index += 1;
    }
    passes
};
