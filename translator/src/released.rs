//! The entry points that take an [`ir::Module`].

use error::Result;

use crate::ToSpirv;
use crate::pipeline::{self, Observer};

/// Translates a module to SPIR-V. The module is rewritten on the way.
pub fn to_spirv(module: &ir::Module<'_>, options: &ToSpirv) -> Result<spirv::Module> {
    pipeline::to_spirv(module, options, &mut |_| {})
}

/// [`to_spirv`], with an observer.
pub fn to_spirv_observed(
    module: &ir::Module<'_>,
    options: &ToSpirv,
    after: Observer<'_>,
) -> Result<spirv::Module> {
    pipeline::to_spirv(module, options, after)
}

/// Applies the rewrites of [`to_spirv`] that LLVM IR can express.
pub fn regularize(module: &ir::Module<'_>, options: &ToSpirv) -> Result<()> {
    pipeline::regularize(module, options, &mut |_| {})
}

/// [`regularize`], with an observer.
pub fn regularize_observed(
    module: &ir::Module<'_>,
    options: &ToSpirv,
    after: Observer<'_>,
) -> Result<()> {
    pipeline::regularize(module, options, after)
}
