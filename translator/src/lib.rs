//! Translation between LLVM IR and OpenCL SPIR-V.

mod annotate;
pub mod compare;
mod options;
mod reverse;

pub use error::{Error, Kind, Place, Result};
pub use options::*;
pub use reverse::to_llvm;
pub use {ir, spirv};

/// Translates a module to SPIR-V. The module is rewritten on the way, as by [`regularize`].
pub fn to_spirv(_module: &ir::Module<'_>, _options: &ToSpirv) -> Result<spirv::Module> {
    Err(Error::new(Kind::Usage, "the forward translator is not built yet"))
}

/// Applies the rewrites of [`to_spirv`] that LLVM IR can express.
pub fn regularize(_module: &ir::Module<'_>, _options: &ToSpirv) -> Result<()> {
    Err(Error::new(Kind::Usage, "the passes are not built yet"))
}
